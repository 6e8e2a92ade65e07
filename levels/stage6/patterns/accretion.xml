<!-- A ring is thrown out, slows to a stop and falls back through the sun, leaving by the far side with a twist. -->
<bulletml>
  <action label="top">
    <actionRef label="ring"><param>1</param></actionRef>
    <wait>84 - 50 * $rank</wait>
    <actionRef label="ring"><param>-1</param></actionRef>
    <wait>84 - 50 * $rank</wait>
  </action>
  <action label="top2">
    <wait>50</wait>
    <repeat>
      <times>0.7 + 3 * $rank</times>
      <action>
        <fire><direction type="aim">0</direction><speed>2.8</speed><bulletRef label="heavy"/></fire>
        <wait>10</wait>
      </action>
    </repeat>
  </action>
  <action label="ring">
    <fire>
      <direction type="aim">0</direction>
      <speed>4.2</speed>
      <bulletRef label="stone"><param>$1</param></bulletRef>
    </fire>
    <repeat>
      <times>19 + 20 * $rank</times>
      <action>
        <fire>
          <direction type="sequence">360 / (20 + 20 * $rank)</direction>
          <speed>4.2</speed>
          <bulletRef label="stone"><param>$1</param></bulletRef>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="stone">
    <action>
      <changeSpeed><speed>0</speed><term>70</term></changeSpeed>
      <wait>74</wait>
      <fire>
        <direction type="relative">180 + $1 * 16</direction>
        <speed>0.1</speed>
        <bulletRef label="streak"/>
      </fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="streak">
    <action>
      <changeSpeed><speed>2.6 + 2 * $rank * $rank</speed><term>80</term></changeSpeed>
    </action>
  </bullet>
  <bullet label="heavy"/>
</bulletml>
