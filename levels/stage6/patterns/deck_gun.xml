<!-- Aimed forks from a turret on the deck. It stops before it has slid down to the ship. -->
<bulletml>
  <action label="top">
    <repeat>
      <times>2 + 2.5 * $rank</times>
      <action>
        <fire><direction type="aim">-20</direction><speed>2.1 + 1.6 * $rank</speed><bullet/></fire>
        <repeat>
          <times>2</times>
          <action>
            <fire><direction type="sequence">20</direction><speed>2.1 + 1.6 * $rank</speed><bullet/></fire>
          </action>
        </repeat>
        <wait>85 - 45 * $rank</wait>
      </action>
    </repeat>
  </action>
</bulletml>
