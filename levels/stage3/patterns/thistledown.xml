<?xml version="1.0"?>
<!-- A skirt of down that sways from side to side as it sinks. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="skirt"><param>3 + 7 * $rank - 7 * $rank % 1</param></actionRef>
  </action>
  <action label="skirt">
    <fire>
      <direction type="absolute">120</direction>
      <speed>1.3 + $rank * 0.8</speed>
      <bulletRef label="petal"/>
    </fire>
    <repeat>
      <times>$1 - 1</times>
      <action>
        <fire>
          <direction type="sequence">120 / ($1 - 1)</direction>
          <speed type="sequence">0</speed>
          <bulletRef label="petal"/>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="petal">
    <action>
      <changeDirection><direction type="sequence">0.6</direction><term>25</term></changeDirection>
      <wait>25</wait>
      <repeat>
        <times>5</times>
        <action>
          <changeDirection><direction type="sequence">-0.6</direction><term>50</term></changeDirection>
          <wait>50</wait>
          <changeDirection><direction type="sequence">0.6</direction><term>50</term></changeDirection>
          <wait>50</wait>
        </action>
      </repeat>
    </action>
  </bullet>
</bulletml>
