<?xml version="1.0"?>
<!-- An arm swings to and fro, dropping a fast slug and a slow pellet on each tick, and a bell rings at the ship. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="swing"><param>120</param><param>1</param></actionRef>
    <actionRef label="swing"><param>240</param><param>-1</param></actionRef>
  </action>
  <action label="swing">
    <fire>
      <direction type="absolute">$1</direction>
      <speed>1.8 + $rank * 1.4</speed>
      <bulletRef label="slug"/>
    </fire>
    <repeat>
      <times>5 + 14 * $rank - 14 * $rank % 1</times>
      <action>
        <wait>80 / (5 + 14 * $rank)</wait>
        <fire>
          <direction type="sequence">$2 * 120 / (5 + 14 * $rank)</direction>
          <speed>1.4 + $rank</speed>
          <bullet/>
        </fire>
        <fire>
          <direction type="sequence">0</direction>
          <speed>2.1 + $rank * 1.4</speed>
          <bulletRef label="slug"/>
        </fire>
      </action>
    </repeat>
  </action>
  <action label="topBell">
    <wait>45</wait>
    <fire><direction type="aim">0</direction><speed>2.4</speed><bulletRef label="gob"/></fire>
    <wait>45</wait>
    <fire><direction type="aim">0</direction><speed>2.4</speed><bulletRef label="gob"/></fire>
  </action>
  <bullet label="slug"/>
  <bullet label="gob"/>
</bulletml>
