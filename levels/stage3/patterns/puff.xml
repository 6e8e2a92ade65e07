<?xml version="1.0"?>
<!-- What a dead puffball leaves: a seed that hangs long enough to back away from, then opens into a ring. -->
<bulletml type="vertical">
  <action label="top">
    <fire><direction type="absolute">180</direction><speed>0.2</speed><bulletRef label="seed"/></fire>
  </action>
  <bullet label="seed">
    <action>
      <wait>48</wait>
      <actionRef label="ring"><param>6 + 2 * (7 * $rank - 7 * $rank % 1)</param></actionRef>
      <vanish/>
    </action>
  </bullet>
  <action label="ring">
    <fire>
      <direction type="aim">180 / $1</direction>
      <speed>1.3 + $rank * 1.2</speed>
      <bulletRef label="petal"/>
    </fire>
    <repeat>
      <times>$1 - 1</times>
      <action>
        <fire>
          <direction type="sequence">360 / $1</direction>
          <speed type="sequence">0</speed>
          <bulletRef label="petal"/>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="petal"/>
</bulletml>
