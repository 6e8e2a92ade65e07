<?xml version="1.0"?>
<!-- A ring stares for a moment, then wheels outward. The wings take turns. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="ring"><param>7 + 16 * $rank - 16 * $rank % 1</param></actionRef>
    <wait>109 - $rank * 62</wait>
  </action>
  <action label="ring">
    <fire><direction type="aim">0</direction><speed>2</speed><bulletRef label="iris"/></fire>
    <repeat>
      <times>$1 - 1</times>
      <action>
        <fire><direction type="sequence">360 / $1</direction><speed>2</speed><bulletRef label="iris"/></fire>
      </action>
    </repeat>
  </action>
  <bullet label="iris">
    <action>
      <changeSpeed><speed>0</speed><term>36</term></changeSpeed>
      <wait>48</wait>
      <changeDirection><direction type="relative">50</direction><term>1</term></changeDirection>
      <changeSpeed><speed>1.7 + $rank * 1.2</speed><term>25</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
