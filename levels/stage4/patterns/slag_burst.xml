<?xml version="1.0"?>
<!-- A shell is lobbed at the ship, slows, and bursts into a ring. -->
<bulletml type="vertical">
  <action label="top">
    <wait>230 - $rank * 150</wait>
    <fire><direction type="aim">0</direction><speed>2.6</speed><bulletRef label="shell"/></fire>
  </action>
  <bullet label="shell">
    <action>
      <changeSpeed><speed>0.3</speed><term>45</term></changeSpeed>
      <wait>55</wait>
      <actionRef label="burst"><param>5 + 12 * $rank - (5 + 12 * $rank) % 1</param></actionRef>
      <vanish/>
    </action>
  </bullet>
  <action label="burst">
    <fire><direction type="aim">0</direction><speed>1.6 + $rank</speed><bullet/></fire>
    <repeat>
      <times>$1 - 1</times>
      <action>
        <fire><direction type="sequence">360 / $1</direction><speed type="sequence">0</speed><bullet/></fire>
      </action>
    </repeat>
  </action>
</bulletml>
