<!-- The wyrm's breath: aimed forks that speed up. -->
<bulletml>
  <action label="top">
    <repeat>
      <times>1 + 3 * $rank</times>
      <action>
        <fire><direction type="aim">-22</direction><speed>1.2</speed><bulletRef label="streak"/></fire>
        <repeat>
          <times>2</times>
          <action>
            <fire><direction type="sequence">22</direction><speed>1.2</speed><bulletRef label="streak"/></fire>
          </action>
        </repeat>
        <wait>9</wait>
      </action>
    </repeat>
  </action>
  <bullet label="streak">
    <action>
      <changeSpeed><speed>2.8 + 2.4 * $rank * $rank</speed><term>60</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
