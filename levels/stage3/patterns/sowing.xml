<?xml version="1.0"?>
<!-- Seeds are cast left, right and at the ship. Each stops and flowers, so the danger comes from where it lands. -->
<bulletml type="vertical">
  <action label="top">
    <fire><direction type="absolute">245</direction><speed>5</speed><bulletRef label="seed"/></fire>
    <wait>66 - $rank * 44</wait>
    <fire><direction type="absolute">115</direction><speed>5</speed><bulletRef label="seed"/></fire>
    <wait>66 - $rank * 44</wait>
    <fire><direction type="aim">0</direction><speed>2.6</speed><bulletRef label="seed"/></fire>
    <wait>78 - $rank * 48</wait>
  </action>
  <bullet label="seed">
    <action>
      <changeSpeed><speed>0</speed><term>55</term></changeSpeed>
      <changeDirection><direction type="aim">0</direction><term>55</term></changeDirection>
      <wait>65</wait>
      <actionRef label="flower"><param>4 + 5 * $rank - 5 * $rank % 1</param><param>1.6 + $rank * 0.9</param></actionRef>
      <vanish/>
    </action>
  </bullet>
  <action label="flower">
    <fire><direction type="relative">0</direction><speed>$2</speed><bulletRef label="petal"/></fire>
    <fire><direction type="sequence">60 / $1</direction><speed>$2 * 0.85</speed><bullet/></fire>
    <repeat>
      <times>$1 - 1</times>
      <action>
        <fire><direction type="sequence">240 / $1</direction><speed>$2 * 0.85</speed><bullet/></fire>
        <fire><direction type="sequence">60 / $1</direction><speed>$2</speed><bulletRef label="petal"/></fire>
        <fire><direction type="sequence">60 / $1</direction><speed>$2 * 0.85</speed><bullet/></fire>
      </action>
    </repeat>
    <fire><direction type="sequence">240 / $1</direction><speed>$2 * 0.85</speed><bullet/></fire>
  </action>
  <bullet label="petal"/>
</bulletml>
