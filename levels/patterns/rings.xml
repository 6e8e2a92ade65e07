<?xml version="1.0"?>
<!-- Two fixed rings, the second in the gaps of the first, then one heavy aimed bullet. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="ring"><param>0</param><param>12 + $rank * 10</param></actionRef>
    <wait>36</wait>
    <actionRef label="ring"><param>0.5</param><param>12 + $rank * 10</param></actionRef>
    <wait>30</wait>
    <fire><direction type="aim">0</direction><bulletRef label="heavy"/></fire>
  </action>
  <action label="ring">
    <fire><direction type="absolute">$1 * 360 / $2</direction><bulletRef label="light"/></fire>
    <repeat>
      <times>$2 - 1</times>
      <action><fire><direction type="sequence">360 / $2</direction><bulletRef label="light"/></fire></action>
    </repeat>
  </action>
  <bullet label="light"><speed>1.5 + $rank * 0.7</speed></bullet>
  <bullet label="heavy"><speed>2.2 + $rank</speed></bullet>
</bulletml>
