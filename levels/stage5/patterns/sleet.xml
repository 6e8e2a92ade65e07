<!-- From the Queen's wings, under some attacks: a quick aimed fan, rare on easy and frequent on insane. -->
<bulletml>
  <action label="top">
    <wait>520 - 400 * $rank</wait>
    <fire>
      <direction type="aim">-28</direction>
      <speed>2.2 + 2 * $rank</speed>
      <bulletRef label="heavy"/>
    </fire>
    <repeat>
      <times>4</times>
      <action>
        <fire>
          <direction type="sequence">14</direction>
          <speed>2.2 + 2 * $rank</speed>
          <bulletRef label="heavy"/>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="heavy"/>
</bulletml>
