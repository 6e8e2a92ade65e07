<?xml version="1.0"?>
<!-- Two beats and a rest: a fan of needles at the ship, and then a wider one round it. -->
<bulletml type="vertical">
  <action label="top">
    <wait>170 - $rank * 110</wait>
    <fire><direction type="aim">0</direction><speed>3 + $rank * 1.8</speed><bullet/></fire>
    <wait>16</wait>
    <actionRef label="fan"><param>2 + 3 * $rank - (2 + 3 * $rank) % 1</param></actionRef>
  </action>
  <action label="fan">
    <fire><direction type="aim">-20 * ($1 - 1) / 2</direction><speed>3 + $rank * 1.8</speed><bullet/></fire>
    <repeat>
      <times>$1 - 1</times>
      <action>
        <fire><direction type="sequence">20</direction><speed type="sequence">0</speed><bullet/></fire>
      </action>
    </repeat>
  </action>
</bulletml>
