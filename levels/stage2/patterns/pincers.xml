<?xml version="1.0"?>
<!-- Two claws that open wide and close on the place where the ship was. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>3 + 4 * $rank</times>
      <action>
        <fire>
          <direction type="aim">62</direction>
          <speed>1.7 + (0.3 + $rank) * $rank</speed>
          <bulletRef label="claw"><param>-80</param></bulletRef>
        </fire>
        <fire>
          <direction type="aim">-62</direction>
          <speed>1.7 + (0.3 + $rank) * $rank</speed>
          <bulletRef label="claw"><param>80</param></bulletRef>
        </fire>
        <wait>11 - (4 + 3 * $rank) * $rank</wait>
      </action>
    </repeat>
    <actionRef label="fan">
      <param>0.9 + 2.8 * $rank</param>
      <param>1.4 + (0.7 + $rank) * $rank</param>
      <param>30 - 15 * $rank</param>
      <param>0</param>
    </actionRef>
    <wait>74 - 46 * $rank</wait>
  </action>

  <bullet label="claw">
    <action>
      <wait>14</wait>
      <changeDirection><direction type="relative">$1</direction><term>38 - 12 * $rank</term></changeDirection>
    </action>
  </bullet>

  <!-- One bullet toward $4 and $1 on each side of it, $3 degrees apart, at speed $2. -->
  <action label="fan">
    <fire><direction type="aim">$4 - $3 * ($1 - $1 % 1)</direction><speed>$2</speed><bullet/></fire>
    <repeat>
      <times>2 * ($1 - $1 % 1)</times>
      <action>
        <fire><direction type="sequence">$3</direction><speed>$2</speed><bullet/></fire>
      </action>
    </repeat>
  </action>
</bulletml>
