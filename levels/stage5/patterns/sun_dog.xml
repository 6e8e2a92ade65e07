<!-- Short aimed strings from a mirror in orbit. The two mirrors cross their fire. -->
<bulletml>
  <action label="top">
    <repeat>
      <times>2 + 4 * $rank</times>
      <action>
        <fire><direction type="aim">0</direction><speed>2.4 + 1.6 * $rank * $rank</speed><bullet/></fire>
        <wait>6</wait>
      </action>
    </repeat>
    <wait>110 - 90 * $rank</wait>
  </action>
</bulletml>
