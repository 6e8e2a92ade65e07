<!-- Bullets swing round behind the Herald and leave on either side, faster than they began. -->
<bulletml>
  <action label="top">
    <repeat>
      <times>3 + 8 * $rank</times>
      <action>
        <fire>
          <direction type="absolute">-30</direction>
          <speed>2.4</speed>
          <bulletRef label="sling"><param>-1</param></bulletRef>
        </fire>
        <fire>
          <direction type="absolute">30</direction>
          <speed>2.4</speed>
          <bulletRef label="sling"><param>1</param></bulletRef>
        </fire>
        <wait>6</wait>
      </action>
    </repeat>
    <fire><direction type="aim">0</direction><speed>1.4 + 2 * $rank * $rank</speed><bullet/></fire>
    <repeat>
      <times>5 + 30 * $rank</times>
      <action>
        <fire>
          <direction type="sequence">360 / (6 + 30 * $rank)</direction>
          <speed>1.4 + 2 * $rank * $rank</speed>
          <bullet/>
        </fire>
      </action>
    </repeat>
    <wait>70 - 50 * $rank</wait>
  </action>
  <bullet label="sling">
    <action>
      <changeDirection><direction type="sequence">$1 * 3.4</direction><term>45</term></changeDirection>
      <wait>45</wait>
      <changeDirection><direction type="aim">$1 * 6 * ($rand - 0.3)</direction><term>12</term></changeDirection>
      <changeSpeed><speed>2.4 + 2.2 * $rank * $rank</speed><term>40</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
