<!-- From Umbra's wings, under each attack: an aimed fan that gathers speed, rare on normal and constant on insane. -->
<bulletml>
  <action label="top">
    <wait>1200 - 1145 * $rank</wait>
    <fire><direction type="aim">-42</direction><speed>1.5</speed><bulletRef label="heavy"/></fire>
    <repeat>
      <times>6</times>
      <action>
        <fire><direction type="sequence">14</direction><speed>1.5</speed><bulletRef label="heavy"/></fire>
      </action>
    </repeat>
  </action>
  <bullet label="heavy">
    <action>
      <changeSpeed><speed>2.2 + 2.4 * $rank</speed><term>60</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
