<?xml version="1.0"?>
<!-- Each bullet is aimed afresh, so a ship that keeps drifting one way is never hit. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>2.5 + 11 * $rank</times>
      <action>
        <fire>
          <direction type="aim">0</direction>
          <speed>1.5 + (1.4 + $rank) * $rank</speed>
          <bullet/>
        </fire>
        <wait>16 - (9 + 2 * $rank) * $rank</wait>
      </action>
    </repeat>
  </action>
</bulletml>
