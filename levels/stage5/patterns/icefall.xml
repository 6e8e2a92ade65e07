<!-- From under a floe: slow aimed shots, to sidestep without leaving its shadow. -->
<bulletml>
  <action label="top">
    <repeat>
      <times>2 + 3 * $rank</times>
      <action>
        <fire><direction type="aim">0</direction><speed>1.9 + 1.4 * $rank</speed><bullet/></fire>
        <wait>100 - 55 * $rank</wait>
      </action>
    </repeat>
  </action>
</bulletml>
