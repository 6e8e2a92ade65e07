<?xml version="1.0"?>
<!-- Arcs thrown over the ends of the shutters, which curl in under them. Each reaches further than the last. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="arcs"><param>75</param></actionRef>
    <actionRef label="arcs"><param>120</param></actionRef>
    <actionRef label="arcs"><param>98</param></actionRef>
    <fire><direction type="aim">0</direction><speed>1</speed><bulletRef label="creeper"/></fire>
  </action>

  <!-- A file to each side, which turns by about $1 degrees. -->
  <action label="arcs">
    <repeat>
      <times>1.8 + 5 * $rank</times>
      <action>
        <fire><direction type="absolute">100</direction><bulletRef label="arc"><param>$1 + 30 * $rand</param></bulletRef></fire>
        <fire><direction type="absolute">260</direction><bulletRef label="arc"><param>-$1 - 30 * $rand</param></bulletRef></fire>
        <wait>9</wait>
      </action>
    </repeat>
    <wait>44 - 36 * $rank</wait>
  </action>

  <bullet label="arc">
    <speed>3.4</speed>
    <action>
      <wait>40</wait>
      <changeDirection><direction type="relative">$1</direction><term>36</term></changeDirection>
      <changeSpeed><speed>1.4 + 1.4 * $rank</speed><term>36</term></changeSpeed>
    </action>
  </bullet>

  <bullet label="creeper">
    <action>
      <changeSpeed><speed>2 + $rank</speed><term>60</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
