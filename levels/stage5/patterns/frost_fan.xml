<!-- Teaches the freeze: a fan stops and pales, then every bullet leaves for where the ship is. -->
<bulletml>
  <action label="top">
    <fire><direction type="absolute">105</direction><speed>2.6</speed><bulletRef label="chill"/></fire>
    <repeat>
      <times>3 + 10 * $rank</times>
      <action>
        <fire>
          <direction type="sequence">150 / (3 + 10 * $rank)</direction>
          <speed>2.6</speed>
          <bulletRef label="chill"/>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="chill">
    <action>
      <wait>26</wait>
      <changeSpeed><speed>0</speed><term>16</term></changeSpeed>
      <wait>16</wait>
      <fire><direction type="relative">0</direction><speed>0</speed><bulletRef label="frozen"/></fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="frozen">
    <action>
      <wait>40</wait>
      <fire><direction type="aim">0</direction><speed>0.4</speed><bulletRef label="thawed"/></fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="thawed">
    <action>
      <changeSpeed><speed>2.6 + 2.2 * $rank * $rank</speed><term>40</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
