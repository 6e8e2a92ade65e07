<?xml version="1.0"?>
<!-- A line of needles at the ship, each faster than the last. -->
<bulletml type="vertical">
  <action label="top">
    <wait>210 - $rank * 150</wait>
    <fire><direction type="aim">0</direction><speed>2.8 + $rank</speed><bullet/></fire>
    <repeat>
      <times>1 + $rank * 2</times>
      <action>
        <fire><direction type="aim">0</direction><speed type="sequence">0.5</speed><bullet/></fire>
      </action>
    </repeat>
  </action>
</bulletml>
