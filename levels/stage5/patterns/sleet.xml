<!-- From the Queen's wings, under each attack: a quick aimed fan, rare on normal and constant on insane. -->
<bulletml>
  <action label="top">
    <wait>1200 - 1135 * $rank</wait>
    <fire>
      <direction type="aim">-42</direction>
      <speed>2 + 2.2 * $rank</speed>
      <bulletRef label="heavy"/>
    </fire>
    <repeat>
      <times>6</times>
      <action>
        <fire>
          <direction type="sequence">14</direction>
          <speed>2 + 2.2 * $rank</speed>
          <bulletRef label="heavy"/>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="heavy"/>
</bulletml>
