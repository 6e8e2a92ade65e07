<?xml version="1.0"?>
<!-- A short aimed stream from a turret. Shooting the turret off ends it for good. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>1.8 + 6 * $rank</times>
      <action>
        <fire>
          <direction type="aim">0</direction>
          <speed>1.6 + (1.3 + $rank) * $rank</speed>
          <bullet/>
        </fire>
        <wait>14 - (6 + 2 * $rank) * $rank</wait>
      </action>
    </repeat>
  </action>
</bulletml>
