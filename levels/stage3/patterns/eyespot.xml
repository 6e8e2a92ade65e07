<?xml version="1.0"?>
<!-- A ring stares for a moment and wheels outward, and then the eye darts a needle. The wings take turns. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="ring"><param>6 + 17 * $rank - (6 + 17 * $rank) % 1</param></actionRef>
    <wait>50</wait>
    <fire><direction type="aim">0</direction><speed>3 + $rank * 2</speed><bulletRef label="glance"/></fire>
    <wait>85 - $rank * 75</wait>
  </action>
  <action label="ring">
    <fire><direction type="aim">0</direction><speed>2</speed><bulletRef label="iris"/></fire>
    <repeat>
      <times>$1 - 1</times>
      <action>
        <fire>
          <direction type="sequence">360 / $1</direction>
          <speed type="sequence">0</speed>
          <bulletRef label="iris"/>
        </fire>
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
  <bullet label="glance"/>
</bulletml>
