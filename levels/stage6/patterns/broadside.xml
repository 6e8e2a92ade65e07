<!-- A whip from a barge's turret: each bullet is faster than the last, and overtakes it. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">0</direction><speed>1.8</speed><bullet/></fire>
    <repeat>
      <times>2 + 5 * $rank</times>
      <action>
        <wait>4</wait>
        <fire><direction type="sequence">0</direction><speed type="sequence">0.25</speed><bullet/></fire>
      </action>
    </repeat>
  </action>
</bulletml>
