<!-- Under each of the Queen's attacks: a quick aimed fan, rare on easy and constant on insane. -->
<bulletml>
  <action label="top">
    <wait>500 - 445 * $rank</wait>
    <fire><direction type="aim">-45</direction><speed>2.2 + 2 * $rank</speed><bullet/></fire>
    <repeat>
      <times>2 + 10 * $rank</times>
      <action>
        <fire>
          <direction type="sequence">90 / (2 + 10 * $rank)</direction>
          <speed>2.2 + 2 * $rank</speed>
          <bullet/>
        </fire>
      </action>
    </repeat>
  </action>
</bulletml>
