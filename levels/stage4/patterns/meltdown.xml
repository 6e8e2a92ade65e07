<?xml version="1.0"?>
<!-- A wheel of spokes that turns for a bar, rests, and turns back. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="wheel"><param>1</param></actionRef>
    <actionRef label="wheel"><param>-1</param></actionRef>
  </action>
  <action label="wheel">
    <repeat>
      <times>6 + $rank * 5</times>
      <action>
        <fire>
          <direction type="sequence">360 / (5 + 4 * $rank - 4 * $rank % 1) + $1 * 8</direction>
          <speed>1.9 + $rank * 0.7</speed>
          <bulletRef label="slug"/>
        </fire>
        <repeat>
          <times>4 + 4 * $rank - 4 * $rank % 1</times>
          <action>
            <fire>
              <direction type="sequence">360 / (5 + 4 * $rank - 4 * $rank % 1)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="slug"/>
            </fire>
          </action>
        </repeat>
        <wait>12 - $rank * 4</wait>
      </action>
    </repeat>
    <wait>64 - $rank * 46</wait>
  </action>
  <bullet label="slug"/>
</bulletml>
