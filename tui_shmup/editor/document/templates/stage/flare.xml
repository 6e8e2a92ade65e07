<?xml version="1.0"?>
<!-- The boss's second attack: a stream at the ship, so that standing still does not work. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>5 + $rank * 5</times>
      <action>
        <fire><direction type="aim">0</direction><speed>2.5 + $rank</speed><bullet/></fire>
        <wait>8</wait>
      </action>
    </repeat>
  </action>
</bulletml>
