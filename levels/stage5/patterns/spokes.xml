<!-- Six short spokes, one of them aimed. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">0</direction><speed>1.9 + 1.6 * $rank * $rank</speed><bullet/></fire>
    <repeat>
      <times>5</times>
      <action>
        <fire><direction type="sequence">60</direction><speed>1.9 + 1.6 * $rank * $rank</speed><bullet/></fire>
      </action>
    </repeat>
    <repeat>
      <times>1 + 3 * $rank</times>
      <action>
        <wait>8</wait>
        <repeat>
          <times>6</times>
          <action>
            <fire><direction type="sequence">60</direction><speed>1.9 + 1.6 * $rank * $rank</speed><bullet/></fire>
          </action>
        </repeat>
      </action>
    </repeat>
  </action>
</bulletml>
