<!-- A ring freezes, and each bullet of it cracks into two that cross their neighbours. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">0</direction><speed>3</speed><bulletRef label="chill"/></fire>
    <repeat>
      <times>8 + 12 * $rank</times>
      <action>
        <fire>
          <direction type="sequence">360 / (9 + 12 * $rank)</direction>
          <speed>3</speed>
          <bulletRef label="chill"/>
        </fire>
      </action>
    </repeat>
    <wait>40 / (0.25 + $rank) + 6</wait>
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
      <wait>30</wait>
      <fire><direction type="relative">-28</direction><speed>1.7 + 1.5 * $rank</speed><bullet/></fire>
      <fire><direction type="relative">28</direction><speed>1.7 + 1.5 * $rank</speed><bullet/></fire>
      <vanish/>
    </action>
  </bullet>
</bulletml>
