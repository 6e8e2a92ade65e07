<!-- Six-pointed stars that keep their shape as they grow, with aimed bullets between them. -->
<bulletml>
  <action label="top">
    <fire><direction type="absolute">0</direction><speed>2 + 1.9 * $rank * $rank</speed><bullet/></fire>
    <repeat>
      <times>999</times>
      <action>
        <repeat>
          <times>6</times>
          <action>
            <actionRef label="point"><param>2 + 1.9 * $rank * $rank</param></actionRef>
          </action>
        </repeat>
        <wait>60 / (0.25 + $rank) - 20</wait>
        <fire><direction type="sequence">25</direction><speed>2 + 1.9 * $rank * $rank</speed><bullet/></fire>
      </action>
    </repeat>
  </action>
  <action label="top2">
    <repeat>
      <times>999</times>
      <action>
        <wait>100</wait>
        <repeat>
          <times>1 + 4 * $rank</times>
          <action>
            <fire><direction type="aim">0</direction><speed>3.2 + 1.6 * $rank</speed><bulletRef label="needle"/></fire>
            <wait>5</wait>
          </action>
        </repeat>
      </action>
    </repeat>
  </action>
  <action label="point">
    <fire><direction type="sequence">10</direction><speed>$1 * 0.87</speed><bullet/></fire>
    <fire><direction type="sequence">10</direction><speed>$1 * 0.76</speed><bullet/></fire>
    <fire><direction type="sequence">10</direction><speed>$1 * 0.67</speed><bullet/></fire>
    <fire><direction type="sequence">10</direction><speed>$1 * 0.76</speed><bullet/></fire>
    <fire><direction type="sequence">10</direction><speed>$1 * 0.87</speed><bullet/></fire>
    <fire><direction type="sequence">10</direction><speed>$1</speed><bulletRef label="heavy"/></fire>
  </action>
  <bullet label="heavy"/>
  <bullet label="needle"/>
</bulletml>
