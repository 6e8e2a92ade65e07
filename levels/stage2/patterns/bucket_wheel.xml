<?xml version="1.0"?>
<!-- The west wheel runs down its wall, along the floor and round again. It flings grit only while it is high. -->
<bulletml type="vertical">
  <action label="top">
    <fire><direction type="absolute">270</direction><speed>3</speed><bulletRef label="wheel"/></fire>
  </action>

  <!-- It covers a tenth of a unit in a frame. -->
  <bullet label="wheel">
    <action>
      <wait>44</wait>
      <repeat>
        <times>9</times>
        <action>
          <changeDirection><direction type="absolute">180</direction><term>1</term></changeDirection>
          <actionRef label="grit"><param>4</param><param>140</param></actionRef>
          <wait>72</wait>
          <changeDirection><direction type="absolute">90</direction><term>1</term></changeDirection>
          <wait>156</wait>
          <changeDirection><direction type="absolute">0</direction><term>1</term></changeDirection>
          <wait>116</wait>
          <changeDirection><direction type="absolute">270</direction><term>1</term></changeDirection>
          <actionRef label="grit"><param>14</param><param>180</param></actionRef>
          <wait>2</wait>
        </action>
      </repeat>
    </action>
  </bullet>

  <!-- $1 shots toward about $2 degrees, 11 frames apart. -->
  <action label="grit">
    <repeat>
      <times>$1</times>
      <action>
        <wait>11</wait>
        <fire>
          <direction type="absolute">$2 - 20 + 40 * $rand</direction>
          <speed>1.2 + 1.3 * $rank</speed>
          <bullet/>
        </fire>
      </action>
    </repeat>
  </action>
</bulletml>
