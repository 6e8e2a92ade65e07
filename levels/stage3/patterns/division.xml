<?xml version="1.0"?>
<!-- Shoots that fork, and fork again, like a tree hung upside down. The last fork is still far above the ship. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="tree"><param>0</param></actionRef>
    <actionRef label="tree"><param>32</param></actionRef>
  </action>
  <action label="tree">
    <fire><direction type="aim">$1 - 76</direction><speed>2.6</speed><bulletRef label="seed"/></fire>
    <repeat>
      <times>2</times>
      <action>
        <fire><direction type="sequence">60</direction><speed>2.6</speed><bulletRef label="seed"/></fire>
      </action>
    </repeat>
    <wait>66 - $rank * 32</wait>
  </action>
  <bullet label="seed">
    <action>
      <wait>30</wait>
      <fire><direction type="relative">-22</direction><speed>1.9</speed><bulletRef label="shoot"/></fire>
      <fire><direction type="relative">22</direction><speed>1.9</speed><bulletRef label="shoot"/></fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="shoot">
    <action>
      <wait>30</wait>
      <fire>
        <direction type="relative">-15</direction>
        <speed>1.5 + $rank</speed>
        <bulletRef label="petal"/>
      </fire>
      <fire>
        <direction type="relative">15</direction>
        <speed type="sequence">0</speed>
        <bulletRef label="petal"/>
      </fire>
      <repeat>
        <times>1 + $rank * 1.5</times>
        <action>
          <fire><direction type="relative">0</direction><speed type="sequence">-0.3</speed><bullet/></fire>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>
  <bullet label="petal"/>
</bulletml>
