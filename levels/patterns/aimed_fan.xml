<?xml version="1.0"?>
<!-- Three bullets, the middle one aimed. A higher rank repeats them. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>1 + $rank * 2.6</times>
      <action>
        <fire><direction type="aim">-22</direction><bulletRef label="shot"/></fire>
        <fire><direction type="aim">0</direction><bulletRef label="shot"/></fire>
        <fire><direction type="aim">22</direction><bulletRef label="shot"/></fire>
        <wait>16</wait>
      </action>
    </repeat>
  </action>
  <bullet label="shot"><speed>2 + $rank * 1.2</speed></bullet>
</bulletml>
