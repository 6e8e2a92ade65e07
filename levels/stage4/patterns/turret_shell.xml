<?xml version="1.0"?>
<!-- A heavy shell at the ship on each bar. Shoot the turret off to be rid of it. -->
<bulletml type="vertical">
  <action label="top">
    <fire><direction type="aim">0</direction><speed>1.7 + $rank * 1.4</speed><bulletRef label="gob"/></fire>
    <wait>213 - $rank * 143</wait>
  </action>
  <bullet label="gob"/>
</bulletml>
