<!-- Slow aimed rings from the middle of the orbits. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">0</direction><speed>1.5 + $rank</speed><bullet/></fire>
    <repeat>
      <times>13 + 20 * $rank</times>
      <action>
        <fire>
          <direction type="sequence">360 / (14 + 20 * $rank)</direction>
          <speed>1.5 + $rank</speed>
          <bullet/>
        </fire>
      </action>
    </repeat>
    <wait>75 - 35 * $rank</wait>
  </action>
</bulletml>
