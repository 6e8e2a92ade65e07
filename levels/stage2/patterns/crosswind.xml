<?xml version="1.0"?>
<!-- For hard and insane: files of shots that bend in from each side, and so reach behind cover. -->
<bulletml type="vertical">
  <action label="top">
    <!-- Below a rank of 0.6, this wait outlasts the fight. -->
    <wait>1000000 * (0.6 - $rank)</wait>
    <actionRef label="gust"><param>1</param></actionRef>
    <actionRef label="gust"><param>-1</param></actionRef>
  </action>

  <action label="gust">
    <repeat>
      <times>3</times>
      <action>
        <fire>
          <direction type="aim">$1 * 40</direction>
          <speed>2.2 + 1.3 * $rank</speed>
          <bulletRef label="bent"><param>$1 * -50</param></bulletRef>
        </fire>
        <fire>
          <direction type="aim">$1 * 28</direction>
          <speed>2.2 + 1.3 * $rank</speed>
          <bulletRef label="bent"><param>$1 * -50</param></bulletRef>
        </fire>
        <wait>6</wait>
      </action>
    </repeat>
    <wait>250 - 200 * $rank</wait>
  </action>

  <bullet label="bent">
    <action>
      <wait>14</wait>
      <changeDirection><direction type="relative">$1</direction><term>40</term></changeDirection>
    </action>
  </bullet>
</bulletml>
