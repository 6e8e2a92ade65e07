<?xml version="1.0"?>
<!-- Fans that flap from side to side, and a heavy aimed shot so that no lane stays safe. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="fan">
      <param>1 + 4 * $rank</param>
      <param>1.4 + (0.7 + $rank) * $rank</param>
      <param>32 - 19 * $rank</param>
      <param>168</param>
    </actionRef>
    <wait>52 - (28 + 6 * $rank) * $rank</wait>
    <actionRef label="fan">
      <param>1 + 4 * $rank</param>
      <param>1.4 + (0.7 + $rank) * $rank</param>
      <param>32 - 19 * $rank</param>
      <param>192</param>
    </actionRef>
    <wait>52 - (28 + 6 * $rank) * $rank</wait>
    <fire>
      <direction type="aim">0</direction>
      <speed>1.6 + (1.3 + $rank) * $rank</speed>
      <bulletRef label="heavy"/>
    </fire>
  </action>

  <!-- One bullet toward $4 and $1 on each side of it, $3 degrees apart, at speed $2. -->
  <action label="fan">
    <fire>
      <direction type="absolute">$4 - $3 * ($1 - $1 % 1)</direction>
      <speed>$2</speed>
      <bullet/>
    </fire>
    <repeat>
      <times>2 * ($1 - $1 % 1)</times>
      <action>
        <fire><direction type="sequence">$3</direction><speed>$2</speed><bullet/></fire>
      </action>
    </repeat>
  </action>

  <bullet label="heavy"/>
</bulletml>
