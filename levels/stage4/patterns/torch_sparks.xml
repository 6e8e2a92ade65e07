<?xml version="1.0"?>
<!-- A fan at the ship between the blasts of the torches. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="fan"><param>1 + 10 * $rank - 10 * $rank % 1</param></actionRef>
    <wait>45</wait>
    <actionRef label="fan"><param>3 + 7 * $rank - 7 * $rank % 1</param></actionRef>
    <wait>45</wait>
  </action>
  <action label="fan">
    <fire>
      <direction type="aim">-7 * ($1 - 1)</direction>
      <speed>1.9 + $rank * 1.2</speed>
      <bulletRef label="slug"/>
    </fire>
    <repeat>
      <times>$1 - 1</times>
      <action>
        <fire>
          <direction type="sequence">14</direction>
          <speed type="sequence">0</speed>
          <bulletRef label="slug"/>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="slug"/>
</bulletml>
