<!-- One aimed bullet, so that even the small fry move the ship along. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">0</direction><speed>2.2 + 2.2 * $rank * $rank</speed><bullet/></fire>
  </action>
</bulletml>
