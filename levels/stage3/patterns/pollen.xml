<?xml version="1.0"?>
<!-- For hard and insane: a slow skirt of pollen, with a needle through it at the ship. -->
<bulletml type="vertical">
  <action label="top">
    <!-- Below a rank of 0.6, this wait outlasts the fight. -->
    <wait>1000000 * (0.6 - $rank)</wait>
    <fire><direction type="aim">-48</direction><speed>1.5</speed><bullet/></fire>
    <repeat>
      <times>8</times>
      <action>
        <fire><direction type="sequence">12</direction><speed>1.5</speed><bullet/></fire>
      </action>
    </repeat>
    <wait>70</wait>
    <fire><direction type="aim">0</direction><speed>3 + 1.4 * $rank</speed><bulletRef label="needle"/></fire>
    <wait>80 - 40 * $rank</wait>
  </action>

  <bullet label="needle"/>
</bulletml>
