<!-- From Umbra's sides, under each attack: an aimed fan that gathers speed, rare on easy and frequent on insane. -->
<bulletml>
  <action label="top">
    <wait>520 - 400 * $rank</wait>
    <fire><direction type="aim">-28</direction><speed>1.5</speed><bulletRef label="heavy"/></fire>
    <repeat>
      <times>4</times>
      <action>
        <fire><direction type="sequence">14</direction><speed>1.5</speed><bulletRef label="heavy"/></fire>
      </action>
    </repeat>
  </action>
  <bullet label="heavy">
    <action>
      <changeSpeed><speed>2.2 + 2.2 * $rank</speed><term>60</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
