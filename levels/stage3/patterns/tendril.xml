<?xml version="1.0"?>
<!-- A vine that lashes out and back, in lengths with gaps to slip through. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="lash"><param>150</param><param>1</param></actionRef>
    <actionRef label="lash"><param>215</param><param>-1</param></actionRef>
  </action>
  <action label="lash">
    <fire><direction type="absolute">$1</direction><speed>2 + $rank * 0.7</speed><bullet/></fire>
    <repeat>
      <times>4</times>
      <action>
        <repeat>
          <times>2 + $rank * 3</times>
          <action>
            <wait>4</wait>
            <fire><direction type="sequence">$2 * 2</direction><speed type="sequence">0</speed><bullet/></fire>
          </action>
        </repeat>
        <wait>26 - $rank * 16</wait>
        <fire><direction type="sequence">$2 * 11</direction><speed type="sequence">0</speed><bullet/></fire>
      </action>
    </repeat>
  </action>
</bulletml>
