<?xml version="1.0"?>
<!-- For hard and insane: shots slide out to each side, stop, and then dart at the ship in threes. -->
<bulletml type="vertical">
  <action label="top">
    <!-- Below a rank of 0.6, this wait outlasts the fight. -->
    <wait>1000000 * (0.6 - $rank)</wait>
    <fire><direction type="absolute">112</direction><speed>4.4</speed><bulletRef label="dart"/></fire>
    <wait>210 - 170 * $rank</wait>
    <fire><direction type="absolute">248</direction><speed>4.4</speed><bulletRef label="dart"/></fire>
    <wait>210 - 170 * $rank</wait>
  </action>

  <bullet label="dart">
    <action>
      <changeSpeed><speed>0</speed><term>60</term></changeSpeed>
      <wait>66</wait>
      <actionRef label="fan">
        <param>1</param>
        <param>2.4 + 1.6 * $rank</param>
        <param>9</param>
        <param>0</param>
      </actionRef>
      <vanish/>
    </action>
  </bullet>

  <!-- One bullet toward $4 and $1 on each side of it, $3 degrees apart, at speed $2. -->
  <action label="fan">
    <fire><direction type="aim">$4 - $3 * ($1 - $1 % 1)</direction><speed>$2</speed><bullet/></fire>
    <repeat>
      <times>2 * ($1 - $1 % 1)</times>
      <action>
        <fire><direction type="sequence">$3</direction><speed>$2</speed><bullet/></fire>
      </action>
    </repeat>
  </action>
</bulletml>
