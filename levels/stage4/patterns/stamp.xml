<?xml version="1.0"?>
<!-- A ring on each beat. It is struck out fast, and then coasts. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="ring"><param>5 + 21 * $rank - 21 * $rank % 1</param></actionRef>
    <wait>90</wait>
  </action>
  <action label="ring">
    <fire><direction type="aim">180 / $1</direction><speed>4</speed><bulletRef label="spark"/></fire>
    <repeat>
      <times>$1 - 1</times>
      <action>
        <fire><direction type="sequence">360 / $1</direction><speed>4</speed><bulletRef label="spark"/></fire>
      </action>
    </repeat>
  </action>
  <bullet label="spark">
    <action>
      <changeSpeed><speed>1.4 + $rank</speed><term>24</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
