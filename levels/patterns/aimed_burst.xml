<?xml version="1.0"?>
<!-- A short stream, all along the line that the first bullet was aimed on: one step aside avoids it. -->
<bulletml type="vertical">
  <action label="top">
    <fire><direction type="aim">0</direction><bulletRef label="shot"/></fire>
    <repeat>
      <times>1 + $rank * 4</times>
      <action>
        <wait>16</wait>
        <fire><direction type="sequence">0</direction><bulletRef label="shot"/></fire>
      </action>
    </repeat>
  </action>
  <bullet label="shot"><speed>1.9 + $rank * 1.2</speed></bullet>
</bulletml>
