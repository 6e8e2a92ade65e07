<?xml version="1.0"?>
<!-- Puffballs roll out to either side, where a dodging ship will shoot them. Each is a ring more. -->
<bulletml type="vertical">
  <action label="top">
    <fire><direction type="absolute">105</direction><speed>2.2</speed><bulletRef label="fruit"/></fire>
    <wait>97 - $rank * 51</wait>
    <fire><direction type="absolute">245</direction><speed>1.6</speed><bulletRef label="fruit"/></fire>
    <wait>97 - $rank * 51</wait>
    <fire><direction type="absolute">115</direction><speed>1.6</speed><bulletRef label="fruit"/></fire>
    <wait>97 - $rank * 51</wait>
    <fire><direction type="absolute">255</direction><speed>2.2</speed><bulletRef label="fruit"/></fire>
    <wait>97 - $rank * 51</wait>
  </action>
  <bullet label="fruit">
    <action>
      <changeDirection><direction type="absolute">180</direction><term>80</term></changeDirection>
      <changeSpeed><speed>1.1</speed><term>80</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
