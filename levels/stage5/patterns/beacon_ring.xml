<!-- A slow ring to thread while the beams turn. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">0</direction><speed>1.6 + 0.96 * $rank * $rank</speed><bullet/></fire>
    <repeat>
      <times>7 + 20 * $rank</times>
      <action>
        <fire>
          <direction type="sequence">360 / (8 + 20 * $rank)</direction>
          <speed>1.6 + 0.96 * $rank * $rank</speed>
          <bullet/>
        </fire>
      </action>
    </repeat>
  </action>
</bulletml>
