<!-- Plain hexagons, each turned from the last. -->
<bulletml>
  <action label="top">
    <fire>
      <direction type="absolute">$rand * 60</direction>
      <speed>1.8 + 1.1 * $rank * $rank</speed>
      <bulletRef label="heavy"/>
    </fire>
    <actionRef label="side"/>
    <repeat>
      <times>5</times>
      <action>
        <fire>
          <direction type="sequence">15</direction>
          <speed>1.8 + 1.1 * $rank * $rank</speed>
          <bulletRef label="heavy"/>
        </fire>
        <actionRef label="side"/>
      </action>
    </repeat>
    <wait>50 / (0.25 + $rank) - 10</wait>
  </action>
  <action label="side">
    <fire>
      <direction type="sequence">15</direction>
      <speed>(1.8 + 0.7 * $rank) * 0.897</speed>
      <bullet/>
    </fire>
    <fire>
      <direction type="sequence">15</direction>
      <speed>(1.8 + 0.7 * $rank) * 0.866</speed>
      <bullet/>
    </fire>
    <fire>
      <direction type="sequence">15</direction>
      <speed>(1.8 + 0.7 * $rank) * 0.897</speed>
      <bullet/>
    </fire>
  </action>
  <bullet label="heavy"/>
</bulletml>
