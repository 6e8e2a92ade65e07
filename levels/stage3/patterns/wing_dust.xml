<?xml version="1.0"?>
<!-- Each wingbeat sheds a feather of dust that grows faster toward its tip, from one side and then the other. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="beat"><param>1</param></actionRef>
    <actionRef label="beat"><param>-1</param></actionRef>
  </action>
  <action label="beat">
    <fire><direction type="aim">-54 * $1</direction><speed>1.5</speed><bulletRef label="petal"/></fire>
    <repeat>
      <times>5 + $rank * 9.5</times>
      <action>
        <wait>2</wait>
        <fire>
          <direction type="sequence">$1 * 108 / (5 + $rank * 9.5)</direction>
          <speed type="sequence">0.1</speed>
          <bulletRef label="petal"/>
        </fire>
      </action>
    </repeat>
    <wait>48 - $rank * 37</wait>
  </action>
  <bullet label="petal"/>
</bulletml>
