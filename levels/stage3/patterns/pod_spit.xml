<?xml version="1.0"?>
<!-- A short string at the ship. Shoot the daughter off to be rid of it. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>1 + $rank * 3</times>
      <action>
        <fire><direction type="aim">0</direction><speed>1.9 + $rank * 1.6</speed><bullet/></fire>
        <wait>7</wait>
      </action>
    </repeat>
    <wait>170 - $rank * 120</wait>
  </action>
</bulletml>
