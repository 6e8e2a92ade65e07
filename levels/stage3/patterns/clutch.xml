<?xml version="1.0"?>
<!-- The moth lays a dividing cell to each side, and spits down the middle to keep the ship from settling. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="lay"><param>140</param></actionRef>
    <actionRef label="lay"><param>220</param></actionRef>
  </action>
  <action label="lay">
    <fire><direction type="absolute">$1</direction><speed>1.2</speed><bulletRef label="egg"/></fire>
    <repeat>
      <times>2</times>
      <action>
        <wait>35</wait>
        <repeat>
          <times>1.6 + $rank * 4.1</times>
          <action>
            <fire><direction type="aim">0</direction><speed>2.1 + $rank * 1.7</speed><bullet/></fire>
            <fire><direction type="aim">-28</direction><speed type="sequence">0</speed><bullet/></fire>
            <fire><direction type="aim">28</direction><speed type="sequence">0</speed><bullet/></fire>
            <wait>6</wait>
          </action>
        </repeat>
      </action>
    </repeat>
  </action>
  <bullet label="egg"/>
</bulletml>
