<?xml version="1.0"?>
<!-- The moth lays an egg to each side and spits between them. An egg that is left alone hatches into a ring. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="lay"><param>125</param></actionRef>
    <actionRef label="lay"><param>235</param></actionRef>
  </action>
  <action label="lay">
    <fire><direction type="absolute">$1</direction><speed>2.6</speed><bulletRef label="egg"/></fire>
    <wait>30</wait>
    <repeat>
      <times>1 + $rank * 3.5</times>
      <action>
        <fire><direction type="aim">0</direction><speed>2 + $rank * 1.6</speed><bulletRef label="spit"/></fire>
        <fire>
          <direction type="aim">-26</direction>
          <speed type="sequence">0</speed>
          <bulletRef label="spit"/>
        </fire>
        <fire>
          <direction type="aim">26</direction>
          <speed type="sequence">0</speed>
          <bulletRef label="spit"/>
        </fire>
        <wait>7</wait>
      </action>
    </repeat>
    <wait>50 - $rank * 42</wait>
  </action>
  <bullet label="egg">
    <action>
      <changeSpeed><speed>0.25</speed><term>50</term></changeSpeed>
      <wait>125</wait>
      <actionRef label="hatch"><param>6 + 20 * $rank - (6 + 20 * $rank) % 1</param></actionRef>
      <vanish/>
    </action>
  </bullet>
  <action label="hatch">
    <fire><direction type="aim">0</direction><speed>1.4 + $rank * 1.1</speed><bullet/></fire>
    <repeat>
      <times>$1 - 1</times>
      <action>
        <fire><direction type="sequence">360 / $1</direction><speed type="sequence">0</speed><bullet/></fire>
      </action>
    </repeat>
  </action>
  <bullet label="spit"/>
</bulletml>
