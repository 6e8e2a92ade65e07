<!-- Teaches gravity: a spray is thrown up, and comes down in arcs. -->
<bulletml>
  <action label="top">
    <fire>
      <direction type="absolute">$rand * 16 - 8 - 65</direction>
      <speed>1.9</speed>
      <bulletRef label="stone"/>
    </fire>
    <repeat>
      <times>4 + 10 * $rank</times>
      <action>
        <fire>
          <direction type="sequence">130 / (4 + 10 * $rank)</direction>
          <speed>1.9</speed>
          <bulletRef label="stone"/>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="stone">
    <action>
      <accel><vertical>4 + $rank</vertical><term>130</term></accel>
    </action>
  </bullet>
</bulletml>
