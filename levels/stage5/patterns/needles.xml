<!-- A string of fast needles at the ship, so that no place stays safe. -->
<bulletml>
  <action label="top">
    <wait>190 - 110 * $rank</wait>
    <fire><direction type="aim">0</direction><speed>3.2 + 2 * $rank</speed><bullet/></fire>
    <repeat>
      <times>1 + 2 * $rank</times>
      <action>
        <wait>6</wait>
        <fire><direction type="sequence">0</direction><speed>3.2 + 2 * $rank</speed><bullet/></fire>
      </action>
    </repeat>
  </action>
</bulletml>
