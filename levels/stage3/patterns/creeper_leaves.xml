<?xml version="1.0"?>
<!-- Pairs of leaves spring out sideways and curl down, leaving a lane under the creeper. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>1.4 + $rank * 5.4</times>
      <action>
        <fire><direction type="absolute">105</direction><speed>2.2</speed><bulletRef label="leaf"/></fire>
        <fire><direction type="absolute">255</direction><speed>2.2</speed><bulletRef label="leaf"/></fire>
        <wait>8</wait>
      </action>
    </repeat>
  </action>
  <bullet label="leaf">
    <action>
      <changeDirection><direction type="absolute">180</direction><term>50</term></changeDirection>
      <changeSpeed><speed>1.6 + $rank * 1.7</speed><term>50</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
