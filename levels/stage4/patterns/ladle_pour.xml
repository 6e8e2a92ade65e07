<?xml version="1.0"?>
<!-- Drops that fall faster as they go. The pour stops on every beat, which leaves doors in the curtain. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>1.1 + $rank * 5.2</times>
      <action>
        <fire><direction type="absolute">180</direction><speed>0.8</speed><bulletRef label="drop"/></fire>
        <wait>8</wait>
      </action>
    </repeat>
    <fire><direction type="absolute">180</direction><speed>0.8</speed><bulletRef label="gob"/></fire>
    <wait>46 - $rank * 27</wait>
  </action>
  <bullet label="drop">
    <action>
      <changeSpeed><speed>2.3 + $rank * 1.7</speed><term>70</term></changeSpeed>
    </action>
  </bullet>
  <bullet label="gob">
    <action>
      <changeSpeed><speed>2.3 + $rank * 1.7</speed><term>70</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
