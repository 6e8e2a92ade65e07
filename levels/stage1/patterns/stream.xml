<?xml version="1.0"?>
<!-- Each bullet is aimed afresh, so a ship that keeps drifting one way is never hit. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>2.5 + 11 * $rank</times>
      <action>
        <fire><direction type="aim">0</direction><speed>1.5 + 1.9 * $rank</speed><bullet/></fire>
        <wait>16 - 10 * $rank</wait>
      </action>
    </repeat>
  </action>
</bulletml>
