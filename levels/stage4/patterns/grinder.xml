<?xml version="1.0"?>
<!-- For hard and insane: on each beat, a fan of sparks at the ship. Every other fan has a gap in its middle. -->
<bulletml type="vertical">
  <action label="top">
    <!-- Below a rank of 0.6, this wait outlasts the fight. -->
    <wait>1000000 * (0.6 - $rank)</wait>
    <actionRef label="fan"><param>5</param></actionRef>
    <actionRef label="fan"><param>6</param></actionRef>
  </action>

  <action label="fan">
    <wait>45</wait>
    <fire><direction type="aim">-7 * ($1 - 1)</direction><speed>1.9 + $rank</speed><bullet/></fire>
    <repeat>
      <times>$1 - 1</times>
      <action>
        <fire><direction type="sequence">14</direction><speed type="sequence">0</speed><bullet/></fire>
      </action>
    </repeat>
  </action>
</bulletml>
