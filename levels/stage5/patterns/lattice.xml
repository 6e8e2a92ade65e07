<!-- A fixed fan that rocks a little. Fired from both wings, it weaves a lattice of diamonds. -->
<bulletml>
  <action label="top">
    <repeat>
      <times>3</times>
      <action>
        <actionRef label="fan"><param>172</param></actionRef>
        <wait>7</wait>
      </action>
    </repeat>
    <wait>180 / (0.25 + $rank) - 122</wait>
    <repeat>
      <times>3</times>
      <action>
        <actionRef label="fan"><param>188</param></actionRef>
        <wait>7</wait>
      </action>
    </repeat>
    <wait>180 / (0.25 + $rank) - 122</wait>
  </action>
  <action label="fan">
    <fire>
      <direction type="absolute">$1 - 66</direction>
      <speed>1.6 + 1.3 * $rank * $rank</speed>
      <bullet/>
    </fire>
    <repeat>
      <times>6</times>
      <action>
        <fire><direction type="sequence">22</direction><speed>1.6 + 1.3 * $rank * $rank</speed><bullet/></fire>
      </action>
    </repeat>
  </action>
</bulletml>
