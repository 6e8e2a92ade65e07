<!-- A string that is aimed wide and bends back across the ship. -->
<bulletml>
  <action label="top">
    <repeat>
      <times>2 + 4 * $rank</times>
      <action>
        <fire>
          <direction type="aim">-40</direction>
          <speed>2.2 + 2 * $rank * $rank</speed>
          <bulletRef label="bent"/>
        </fire>
        <wait>7</wait>
      </action>
    </repeat>
  </action>
  <bullet label="bent">
    <action>
      <changeDirection><direction type="relative">58</direction><term>80</term></changeDirection>
    </action>
  </bullet>
</bulletml>
