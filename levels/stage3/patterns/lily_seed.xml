<?xml version="1.0"?>
<!-- A seed is lobbed at the ship, slows to a stop and opens into a flower with one petal pointing at it. -->
<bulletml type="vertical">
  <action label="top">
    <fire><direction type="aim">0</direction><speed>3</speed><bulletRef label="seed"/></fire>
  </action>
  <bullet label="seed">
    <action>
      <changeSpeed><speed>0</speed><term>45</term></changeSpeed>
      <wait>55</wait>
      <actionRef label="flower"><param>3 + 5 * $rank - 5 * $rank % 1</param><param>1.7 + $rank * 1.1</param></actionRef>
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
