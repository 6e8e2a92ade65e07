<!-- A fountain that sways. Its jets rise, turn over and rain down in curtains. -->
<bulletml>
  <action label="top">
    <actionRef label="sweep"><param>1</param></actionRef>
    <wait>45 / (0.25 + $rank) - 36</wait>
    <actionRef label="sweep"><param>-1</param></actionRef>
    <fire><direction type="aim">0</direction><speed>2.4</speed><bulletRef label="heavy"/></fire>
    <wait>45 / (0.25 + $rank) - 36</wait>
  </action>
  <action label="sweep">
    <fire>
      <direction type="absolute">$1 * -110</direction>
      <speed>2.4</speed>
      <bulletRef label="stone"/>
    </fire>
    <repeat>
      <times>13 + 10 * $rank</times>
      <action>
        <wait>2</wait>
        <fire>
          <direction type="sequence">$1 * 220 / (13 + 10 * $rank)</direction>
          <speed>2.4</speed>
          <bulletRef label="stone"/>
        </fire>
      </action>
    </repeat>
    <wait>22 - 20 * $rank</wait>
  </action>
  <bullet label="stone">
    <action>
      <changeSpeed><speed>0.5</speed><term>110</term></changeSpeed>
      <accel><vertical>2.6 + 2 * $rank * $rank</vertical><term>110</term></accel>
    </action>
  </bullet>
  <bullet label="heavy"/>
</bulletml>
