<!-- Two shells, each of which stops part of the way to the ship and bursts into a ring. -->
<bulletml>
  <action label="top">
    <repeat>
      <times>2</times>
      <action>
        <fire><direction type="aim">0</direction><speed>2.6</speed><bulletRef label="shell"/></fire>
        <wait>100</wait>
      </action>
    </repeat>
  </action>
  <bullet label="shell">
    <action>
      <changeSpeed><speed>0</speed><term>60</term></changeSpeed>
      <wait>64</wait>
      <fire><direction type="aim">0</direction><speed>1.6 + 1.2 * $rank</speed><bullet/></fire>
      <repeat>
        <times>5 + 10 * $rank</times>
        <action>
          <fire>
            <direction type="sequence">360 / (6 + 10 * $rank)</direction>
            <speed>1.6 + 1.2 * $rank</speed>
            <bullet/>
          </fire>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
</bulletml>
