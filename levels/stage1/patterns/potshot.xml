<?xml version="1.0"?>
<!-- One aimed shot. A file of skiffs makes a stream of them, which a small sidestep beats. -->
<bulletml type="vertical">
  <action label="top">
    <fire>
      <direction type="aim">0</direction>
      <speed>1.5 + (1.3 + $rank) * $rank</speed>
      <bullet/>
    </fire>
  </action>
</bulletml>
