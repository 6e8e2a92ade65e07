<?xml version="1.0"?>
<!-- One aimed slug. A higher rank sends a faster one with it. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>1 + $rank * 1.5</times>
      <action>
        <fire><direction type="aim">0</direction><speed>2.1 + $rank * 1.7</speed><bulletRef label="slug"/></fire>
        <wait>9</wait>
      </action>
    </repeat>
  </action>
  <bullet label="slug"/>
</bulletml>
