<?xml version="1.0"?>
<!-- The other wheel's grit. -->
<bulletml type="vertical">
  <action label="top">
    <fire>
      <direction type="absolute">180</direction>
      <speed>1.4 + (0.7 + 1.6 * $rank) * $rank</speed>
      <bullet/>
    </fire>
    <repeat>
      <times>119</times>
      <action>
        <wait>9 - (5 + 2 * $rank) * $rank</wait>
        <fire>
          <direction type="sequence">-99</direction>
          <speed>1.4 + (0.7 + 1.6 * $rank) * $rank</speed>
          <bullet/>
        </fire>
      </action>
    </repeat>
  </action>
</bulletml>
