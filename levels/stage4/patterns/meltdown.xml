<?xml version="1.0"?>
<!-- A wheel of spokes that turns for a bar, rests, and turns back. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="wheel"><param>1</param></actionRef>
    <actionRef label="wheel"><param>-1</param></actionRef>
  </action>
  <action label="wheel">
    <repeat>
      <times>4.5 + $rank * 8.8</times>
      <action>
        <fire>
          <direction type="sequence">360 / (4 + 7 * $rank - 7 * $rank % 1) + $1 * 8</direction>
          <speed>1.7 + $rank * 1.2</speed>
          <bulletRef label="slug"/>
        </fire>
        <repeat>
          <times>3 + 7 * $rank - 7 * $rank % 1</times>
          <action>
            <fire>
              <direction type="sequence">360 / (4 + 7 * $rank - 7 * $rank % 1)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="slug"/>
            </fire>
          </action>
        </repeat>
        <wait>13 - $rank * 7</wait>
      </action>
    </repeat>
    <wait>10 + 100 * (1 - $rank) * (1 - $rank) * (1 - $rank)</wait>
  </action>
  <bullet label="slug"/>
</bulletml>
