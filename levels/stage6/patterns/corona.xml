<!-- A flower: strings curl left and right from each of six points, and cross as petals. -->
<bulletml>
  <action label="top">
    <actionRef label="flower"><param>0</param></actionRef>
    <wait>45 / (0.25 + $rank) - 29</wait>
    <actionRef label="flower"><param>30</param></actionRef>
    <wait>45 / (0.25 + $rank) - 29</wait>
    <fire><direction type="aim">-18</direction><speed>2.6</speed><bulletRef label="heavy"/></fire>
    <repeat>
      <times>2</times>
      <action>
        <fire><direction type="sequence">18</direction><speed>2.6</speed><bulletRef label="heavy"/></fire>
      </action>
    </repeat>
  </action>
  <action label="flower">
    <repeat>
      <times>4 + 4 * $rank</times>
      <action>
        <actionRef label="side"><param>$1</param><param>1</param></actionRef>
        <actionRef label="side"><param>$1</param><param>-1</param></actionRef>
        <wait>8</wait>
      </action>
    </repeat>
  </action>
  <action label="side">
    <fire>
      <direction type="absolute">$1 - $2 * 12</direction>
      <speed>1.9 + 1.6 * $rank * $rank</speed>
      <bulletRef label="petal"><param>$2</param></bulletRef>
    </fire>
    <repeat>
      <times>5</times>
      <action>
        <fire>
          <direction type="sequence">60</direction>
          <speed>1.9 + 1.6 * $rank * $rank</speed>
          <bulletRef label="petal"><param>$2</param></bulletRef>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="petal">
    <action>
      <changeDirection><direction type="relative">$1 * 100</direction><term>120</term></changeDirection>
    </action>
  </bullet>
  <bullet label="heavy"/>
</bulletml>
