<!-- Two sheets of fire peel off a barge's bow and curve down. -->
<bulletml>
  <action label="top">
    <repeat>
      <times>4 + 6 * $rank</times>
      <action>
        <fire>
          <direction type="absolute">95</direction>
          <speed>2.2</speed>
          <bulletRef label="wake"><param>1</param></bulletRef>
        </fire>
        <fire>
          <direction type="absolute">265</direction>
          <speed>2.2</speed>
          <bulletRef label="wake"><param>-1</param></bulletRef>
        </fire>
        <wait>10</wait>
      </action>
    </repeat>
    <fire><direction type="aim">0</direction><speed>2.2</speed><bulletRef label="heavy"/></fire>
  </action>
  <bullet label="wake">
    <action>
      <changeDirection><direction type="relative">$1 * 115</direction><term>110</term></changeDirection>
    </action>
  </bullet>
  <bullet label="heavy"/>
</bulletml>
