<!-- Fans of bullets, each faster than the last, between the shots of the lasers. -->
<bulletml>
  <action label="top">
    <actionRef label="fan"><param>2.1</param></actionRef>
    <repeat>
      <times>0.5 + 2 * $rank</times>
      <action>
        <wait>10</wait>
        <actionRef label="fan"><param>2.6</param></actionRef>
      </action>
    </repeat>
    <wait>100 - 60 * $rank</wait>
  </action>
  <action label="fan">
    <fire><direction type="aim">-65</direction><speed>$1 + 0.6 * $rank</speed><bullet/></fire>
    <repeat>
      <times>4 + 10 * $rank</times>
      <action>
        <fire>
          <direction type="sequence">130 / (4 + 10 * $rank)</direction>
          <speed>$1 + 0.6 * $rank</speed>
          <bullet/>
        </fire>
      </action>
    </repeat>
  </action>
</bulletml>
