<!-- Aimed, and gathering speed like a dropped stone. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">0</direction><speed>0.8</speed><bulletRef label="streak"/></fire>
  </action>
  <bullet label="streak">
    <action>
      <changeSpeed><speed>3 + 3 * $rank * $rank</speed><term>70</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
