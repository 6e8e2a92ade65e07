<?xml version="1.0"?>
<!-- Each wingbeat sheds a feather of dust that curls inward, and then the moth spits at the ship. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="beat"><param>1</param></actionRef>
    <actionRef label="beat"><param>-1</param></actionRef>
  </action>
  <action label="beat">
    <fire>
      <direction type="absolute">180 - 75 * $1</direction>
      <speed>1.6</speed>
      <bulletRef label="petal"><param>$1</param></bulletRef>
    </fire>
    <repeat>
      <times>4 + $rank * 13</times>
      <action>
        <wait>2</wait>
        <fire>
          <direction type="sequence">$1 * 130 / (4 + $rank * 13)</direction>
          <speed type="sequence">0.07</speed>
          <bulletRef label="petal"><param>$1</param></bulletRef>
        </fire>
      </action>
    </repeat>
    <wait>14</wait>
    <repeat>
      <times>1 + $rank * 4</times>
      <action>
        <fire><direction type="aim">0</direction><speed>2 + $rank * 1.6</speed><bulletRef label="spit"/></fire>
        <wait>5</wait>
      </action>
    </repeat>
    <wait>48 - $rank * 44</wait>
  </action>
  <bullet label="petal">
    <action>
      <changeDirection><direction type="relative">$1 * 28</direction><term>70</term></changeDirection>
    </action>
  </bullet>
  <bullet label="spit"/>
</bulletml>
