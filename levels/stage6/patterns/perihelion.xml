<!-- A planet leaves a trail along its orbit. The trail hangs, then drops straight down. -->
<bulletml>
  <action label="top">
    <fire><direction type="absolute">180</direction><speed>0</speed><bulletRef label="streak"/></fire>
    <wait>34 - 23 * $rank</wait>
  </action>
  <bullet label="streak">
    <action>
      <wait>30</wait>
      <changeSpeed><speed>2.8 + 2 * $rank * $rank</speed><term>100</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
