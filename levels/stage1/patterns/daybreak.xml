<?xml version="1.0"?>
<!-- The sun's rays, wheeling slowly, with an aimed stream to be led between them. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>4</times>
      <action>
        <actionRef label="rays"><param>180</param></actionRef>
        <wait>11 - 4 * $rank</wait>
      </action>
    </repeat>
    <wait>52 - 44 * $rank</wait>
    <repeat>
      <times>4</times>
      <action>
        <actionRef label="rays"><param>180 + 16 - 9 * $rank</param></actionRef>
        <wait>11 - 4 * $rank</wait>
      </action>
    </repeat>
    <wait>52 - 44 * $rank</wait>
  </action>

  <action label="top_stream">
    <wait>40</wait>
    <repeat>
      <times>1 + 5 * $rank</times>
      <action>
        <fire>
          <direction type="aim">0</direction>
          <speed>1.6 + 1.7 * $rank</speed>
          <bulletRef label="heavy"/>
        </fire>
        <wait>11</wait>
      </action>
    </repeat>
  </action>

  <action label="rays">
    <actionRef label="fan">
      <param>2.5 + 4 * $rank</param>
      <param>1.6 + 1.5 * $rank</param>
      <param>32 - 18 * $rank</param>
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
