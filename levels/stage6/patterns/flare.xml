<!-- Under each of Umbra's attacks: an aimed fan that gathers speed, rare on easy and constant on insane. -->
<bulletml>
  <action label="top">
    <wait>500 - 445 * $rank</wait>
    <fire><direction type="aim">-45</direction><speed>1.5</speed><bulletRef label="streak"/></fire>
    <repeat>
      <times>2 + 10 * $rank</times>
      <action>
        <fire>
          <direction type="sequence">90 / (2 + 10 * $rank)</direction>
          <speed>1.5</speed>
          <bulletRef label="streak"/>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="streak">
    <action>
      <changeSpeed><speed>2.4 + 2.2 * $rank</speed><term>50</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
