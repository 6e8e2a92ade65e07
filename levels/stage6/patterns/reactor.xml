<!-- The reactor vents rings that curl one way and then the other, until it is half-way down the screen. -->
<bulletml>
  <action label="top">
    <repeat>
      <times>2 + 1.5 * $rank</times>
      <action>
        <fire>
          <direction type="aim">0</direction>
          <speed>1.8 + $rank</speed>
          <bulletRef label="curl"><param>1</param></bulletRef>
        </fire>
        <repeat>
          <times>9 + 15 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">360 / (10 + 15 * $rank)</direction>
              <speed>1.8 + $rank</speed>
              <bulletRef label="curl"><param>1</param></bulletRef>
            </fire>
          </action>
        </repeat>
        <wait>55 - 22 * $rank</wait>
        <fire>
          <direction type="aim">0</direction>
          <speed>1.8 + $rank</speed>
          <bulletRef label="curl"><param>-1</param></bulletRef>
        </fire>
        <repeat>
          <times>9 + 15 * $rank</times>
          <action>
            <fire>
              <direction type="sequence">360 / (10 + 15 * $rank)</direction>
              <speed>1.8 + $rank</speed>
              <bulletRef label="curl"><param>-1</param></bulletRef>
            </fire>
          </action>
        </repeat>
        <wait>55 - 22 * $rank</wait>
      </action>
    </repeat>
  </action>
  <bullet label="curl">
    <action>
      <changeDirection><direction type="relative">$1 * 50</direction><term>90</term></changeDirection>
    </action>
  </bullet>
</bulletml>
