<?xml version="1.0"?>
<!-- A slow ring on each beat, so that the lanes between the beams are not quite safe. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="ring"><param>10 + 18 * $rank - 18 * $rank % 1</param></actionRef>
    <wait>90</wait>
  </action>
  <action label="ring">
    <fire><direction type="aim">0</direction><speed>1.5 + $rank * 0.5</speed><bulletRef label="spark"/></fire>
    <repeat>
      <times>$1 - 1</times>
      <action>
        <fire>
          <direction type="sequence">360 / $1</direction>
          <speed>1.5 + $rank * 0.5</speed>
          <bulletRef label="spark"/>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="spark"/>
</bulletml>
