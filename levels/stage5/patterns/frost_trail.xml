<!-- Frozen bullets are left along the Queen's path. Each thaws toward the ship. -->
<bulletml>
  <action label="top">
    <fire><direction type="absolute">180</direction><speed>0</speed><bulletRef label="frozen"/></fire>
    <wait>70 - 50 * $rank</wait>
  </action>
  <bullet label="frozen">
    <action>
      <wait>70</wait>
      <fire><direction type="aim">0</direction><speed>0.4</speed><bulletRef label="thawed"/></fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="thawed">
    <action>
      <changeSpeed><speed>2.4 + 1.6 * $rank</speed><term>50</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
