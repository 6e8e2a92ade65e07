<!-- A ring goes out, circles the well, and is let go along its tangents. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">0</direction><speed>2</speed><bulletRef label="moon"/></fire>
    <repeat>
      <times>9 + 20 * $rank</times>
      <action>
        <fire>
          <direction type="sequence">360 / (10 + 20 * $rank)</direction>
          <speed>2</speed>
          <bulletRef label="moon"/>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="moon">
    <action>
      <wait>30</wait>
      <changeDirection><direction type="relative">90</direction><term>1</term></changeDirection>
      <wait>2</wait>
      <changeDirection><direction type="sequence">1.9</direction><term>60</term></changeDirection>
      <wait>60</wait>
      <changeSpeed><speed>2 + 2 * $rank * $rank</speed><term>30</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
