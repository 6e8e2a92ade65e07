<?xml version="1.0"?>
<!-- A thick spray straight down the canyon. It can be threaded, but the lee of a rock is easier. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>1.8 + 2 * $rank</times>
      <action>
        <actionRef label="fan">
          <param>2 + 4 * $rank</param>
          <param>1.5 + (0.7 + $rank) * $rank</param>
          <param>24 - 13 * $rank</param>
          <param>176</param>
        </actionRef>
        <wait>40 - (22 + 8 * $rank) * $rank</wait>
        <actionRef label="fan">
          <param>2 + 4 * $rank</param>
          <param>1.5 + (0.7 + $rank) * $rank</param>
          <param>24 - 13 * $rank</param>
          <param>184</param>
        </actionRef>
        <wait>40 - (22 + 8 * $rank) * $rank</wait>
      </action>
    </repeat>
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
</bulletml>
