<?xml version="1.0"?>
<!-- Aimed bursts, which end before the gun has scrolled near enough to be unfair. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>1.7 + $rank</times>
      <action>
        <repeat>
          <times>1.8 + 4 * $rank</times>
          <action>
            <fire>
              <direction type="aim">0</direction>
              <speed>1.7 + (1.2 + $rank) * $rank</speed>
              <bullet/>
            </fire>
            <wait>7</wait>
          </action>
        </repeat>
        <wait>66 - (49 + 8 * $rank) * $rank</wait>
      </action>
    </repeat>
  </action>
</bulletml>
