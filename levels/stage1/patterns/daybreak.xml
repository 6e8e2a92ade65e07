<?xml version="1.0"?>
<!-- The sun's rays, wheeling slowly, with an aimed stream to be led between them. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>3</times>
      <action>
        <actionRef label="rays"><param>180</param></actionRef>
        <wait>11 - (3 + 2 * $rank) * $rank</wait>
      </action>
    </repeat>
    <wait>56 - 38 * $rank</wait>
    <repeat>
      <times>3</times>
      <action>
        <actionRef label="rays"><param>180 + 15.5 - 7.5 * $rank</param></actionRef>
        <wait>11 - (3 + 2 * $rank) * $rank</wait>
      </action>
    </repeat>
    <wait>56 - 38 * $rank</wait>
  </action>

  <action label="top_stream">
    <wait>40</wait>
    <repeat>
      <times>1 + 5 * $rank</times>
      <action>
        <fire>
          <direction type="aim">0</direction>
          <speed>1.5 + (1 + $rank) * $rank</speed>
          <bulletRef label="heavy"/>
        </fire>
        <wait>11</wait>
      </action>
    </repeat>
  </action>

  <action label="rays">
    <actionRef label="fan">
      <param>2.7 + 3.2 * $rank</param>
      <param>1.4 + (0.9 + $rank) * $rank</param>
      <param>31 - 15 * $rank</param>
      <param>$1</param>
    </actionRef>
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
