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
      <times>4 + 14 * $rank - 14 * $rank % 1</times>
      <action>
        <wait>3</wait>
        <fire>
          <direction type="sequence">$1 * 96 / (4 + 14 * $rank)</direction>
          <speed>1.7</speed>
          <bulletRef label="drop"/>
        </fire>
      </action>
    </repeat>
    <fire><direction type="aim">0</direction><speed>2.2</speed><bulletRef label="gob"/></fire>
    <wait>44 - $rank * 43</wait>
  </action>
  <bullet label="drop">
    <action>
      <accel><vertical>3.4 + $rank * 0.7</vertical><term>90</term></accel>
    </action>
  </bullet>
  <bullet label="gob"/>
</bulletml>
