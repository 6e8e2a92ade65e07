<?xml version="1.0"?>
<!-- A slow ring on each beat, so that the lanes between the beams are not quite safe. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="ring"><param>5 + 32 * $rank - 32 * $rank % 1</param></actionRef>
    <wait>90</wait>
  </action>
  <action label="ring">
    <fire><direction type="aim">0</direction><speed>1.4 + $rank * 0.8</speed><bulletRef label="spark"/></fire>
    <repeat>
      <times>$1 - 1</times>
      <action>
        <fire>
          <direction type="sequence">360 / $1</direction>
          <speed>1.4 + $rank * 0.8</speed>
          <bulletRef label="spark"/>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="spark"/>
</bulletml>
