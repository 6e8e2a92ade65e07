<!-- A spiral that turns against the beams, and leaves room to walk with them. -->
<bulletml>
  <action label="top">
    <repeat>
      <times>999</times>
      <action>
        <fire>
          <direction type="sequence">49</direction>
          <speed>1.6 + 0.96 * $rank * $rank</speed>
          <bullet/>
        </fire>
        <repeat>
          <times>5</times>
          <action>
            <fire>
              <direction type="sequence">60</direction>
              <speed>1.6 + 0.96 * $rank * $rank</speed>
              <bullet/>
            </fire>
          </action>
        </repeat>
        <wait>15 / (0.25 + $rank) - 5</wait>
      </action>
    </repeat>
  </action>
  <action label="top2">
    <repeat>
      <times>999</times>
      <action>
        <wait>170 - 80 * $rank</wait>
        <fire><direction type="aim">0</direction><speed>2.4</speed><bulletRef label="heavy"/></fire>
      </action>
    </repeat>
  </action>
  <bullet label="heavy"/>
</bulletml>
