<?xml version="1.0"?>
<!-- Skiffs leave the deck in a file, curl under the ship and dive. Fans follow them. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>4</times>
      <action>
        <fire><direction type="absolute">95</direction><speed>2.8</speed><bulletRef label="skiff"/></fire>
        <wait>22</wait>
      </action>
    </repeat>
    <wait>20</wait>
    <repeat>
      <times>4</times>
      <action>
        <fire><direction type="absolute">265</direction><speed>2.8</speed><bulletRef label="skiff"/></fire>
        <wait>22</wait>
      </action>
    </repeat>
    <wait>20</wait>
  </action>

  <action label="top_fans">
    <repeat>
      <times>2 + 4 * $rank</times>
      <action>
        <actionRef label="fan">
          <param>1 + 5 * $rank</param>
          <param>1.4 + (0.9 + $rank) * $rank</param>
          <param>34 - 22 * $rank</param>
          <param>0</param>
        </actionRef>
        <wait>88 - (66 + 5 * $rank) * $rank</wait>
      </action>
    </repeat>
  </action>

  <bullet label="skiff">
    <action>
      <wait>22</wait>
      <changeDirection><direction type="absolute">180</direction><term>30</term></changeDirection>
      <wait>30</wait>
      <changeDirection><direction type="aim">0</direction><term>30</term></changeDirection>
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
