<!-- One aimed bullet, so that even the small fry move the ship along. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">0</direction><speed>2.2 + 1.4 * $rank</speed><bullet/></fire>
  </action>
</bulletml>
