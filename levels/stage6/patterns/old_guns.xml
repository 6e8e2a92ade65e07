<!-- The player's own weapon, turned round: a spread, and then a focused column. -->
<bulletml>
  <action label="top">
    <repeat>
      <times>3</times>
      <action>
        <fire>
          <direction type="absolute">110</direction>
          <speed>2.4 + 1.6 * $rank * $rank</speed>
          <bulletRef label="streak"/>
        </fire>
        <repeat>
          <times>4 + 10 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">140 / (4 + 10 * $rank)</direction>
              <speed>2.4 + 1.6 * $rank * $rank</speed>
              <bulletRef label="streak"/>
            </fire>
          </action>
        </repeat>
        <wait>9</wait>
      </action>
    </repeat>
    <wait>50 - 32 * $rank</wait>
    <fire>
      <direction type="aim">0</direction>
      <speed>2.8 + 2 * $rank * $rank</speed>
      <bulletRef label="heavy"/>
    </fire>
    <repeat>
      <times>2 + 4 * $rank</times>
      <action>
        <wait>6</wait>
        <fire>
          <direction type="sequence">0</direction>
          <speed>2.8 + 2 * $rank * $rank</speed>
          <bulletRef label="heavy"/>
        </fire>
      </action>
    </repeat>
    <wait>50 - 32 * $rank</wait>
  </action>
  <bullet label="streak"/>
  <bullet label="heavy"/>
</bulletml>
