<?xml version="1.0"?>
<!-- The crucible tips one way and then the other. Its metal is thrown up, and rains down in arcs. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="tip"><param>1</param></actionRef>
    <actionRef label="tip"><param>-1</param></actionRef>
  </action>
  <action label="tip">
    <fire><direction type="absolute">$1 * -42</direction><speed>1.7</speed><bulletRef label="drop"/></fire>
    <repeat>
      <times>8 + 9 * $rank - 9 * $rank % 1</times>
      <action>
        <wait>3</wait>
        <fire>
          <direction type="sequence">$1 * 96 / (8 + 9 * $rank)</direction>
          <speed>1.7</speed>
          <bulletRef label="drop"/>
        </fire>
      </action>
    </repeat>
    <fire><direction type="aim">0</direction><speed>2.2</speed><bulletRef label="gob"/></fire>
    <wait>44 - $rank * 42</wait>
  </action>
  <bullet label="drop">
    <action>
      <accel><vertical>3.5 + $rank * 0.4</vertical><term>90</term></accel>
    </action>
  </bullet>
  <bullet label="gob"/>
</bulletml>
