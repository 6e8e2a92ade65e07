<!-- Its bombs: each falls a little way and bursts into a ring that sags. -->
<bulletml>
  <action label="top">
    <fire><direction type="absolute">115</direction><speed>2.4</speed><bulletRef label="heavy"/></fire>
    <wait>55 - 25 * $rank</wait>
    <fire><direction type="absolute">245</direction><speed>2.4</speed><bulletRef label="heavy"/></fire>
    <wait>55 - 25 * $rank</wait>
  </action>
  <bullet label="heavy">
    <action>
      <changeSpeed><speed>0</speed><term>70</term></changeSpeed>
      <wait>70</wait>
      <fire>
        <direction type="aim">0</direction>
        <speed>1.3 + 1.2 * $rank * $rank</speed>
        <bulletRef label="spark"/>
      </fire>
      <repeat>
        <times>14 + 10 * $rank</times>
        <action>
          <fire>
            <direction type="sequence">360 / (15 + 10 * $rank)</direction>
            <speed>1.3 + 1.2 * $rank * $rank</speed>
            <bulletRef label="spark"/>
          </fire>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
  <bullet label="spark">
    <action>
      <accel><vertical>1.2 + 1.2 * $rank * $rank</vertical><term>120</term></accel>
    </action>
  </bullet>
</bulletml>
