<!-- The last pattern: a galaxy. Its arms wind one way and gather speed, while slow rings wind the other. -->
<bulletml>
  <action label="top">
    <repeat>
      <times>999</times>
      <action>
        <fire><direction type="sequence">81</direction><speed>1</speed><bulletRef label="streak"/></fire>
        <repeat>
          <times>4</times>
          <action>
            <fire><direction type="sequence">72</direction><speed>1</speed><bulletRef label="streak"/></fire>
          </action>
        </repeat>
        <wait>8.75 / (0.25 + $rank)</wait>
      </action>
    </repeat>
  </action>
  <action label="top2">
    <repeat>
      <times>999</times>
      <action>
        <wait>130 - 75 * $rank</wait>
        <fire><direction type="aim">0</direction><speed>1.2 + $rank</speed><bulletRef label="ring"/></fire>
        <repeat>
          <times>5 + 30 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">360 / (6 + 30 * $rank)</direction>
              <speed>1.2 + $rank</speed>
              <bulletRef label="ring"/>
            </fire>
          </action>
        </repeat>
      </action>
    </repeat>
  </action>
  <bullet label="streak">
    <action>
      <changeDirection><direction type="relative">50</direction><term>100</term></changeDirection>
      <changeSpeed><speed>2.1 + 2.4 * $rank * $rank</speed><term>100</term></changeSpeed>
    </action>
  </bullet>
  <bullet label="ring">
    <action>
      <changeDirection><direction type="relative">-35</direction><term>120</term></changeDirection>
    </action>
  </bullet>
</bulletml>
