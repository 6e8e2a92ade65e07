<?xml version="1.0"?>
<!-- Pairs of leaves spring out sideways and curl down, leaving a lane under the creeper. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>2 + $rank * 4</times>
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
      <changeSpeed><speed>1.9 + $rank</speed><term>50</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
