<?xml version="1.0"?>
<!-- Three attacks in turn, with a breath after each: combs to slip through, a spiral, and heavy aimed fans. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>2</times>
      <action>
        <actionRef label="comb"><param>0</param><param>20 - $rank * 7</param></actionRef>
        <actionRef label="comb"><param>0.5</param><param>20 - $rank * 7</param></actionRef>
      </action>
    </repeat>
    <wait>50</wait>
    <actionRef label="spiral"/>
    <wait>70</wait>
    <repeat><times>3 + $rank * 2</times><actionRef label="fan"/></repeat>
    <wait>30</wait>
  </action>

  <action label="comb">
    <fire><direction type="absolute">110 + $1 * $2</direction><bulletRef label="light"/></fire>
    <repeat>
      <times>140 / $2</times>
      <action><fire><direction type="sequence">$2</direction><bulletRef label="light"/></fire></action>
    </repeat>
    <wait>44 - $rank * 14</wait>
  </action>

  <action label="spiral">
    <repeat>
      <times>22 + $rank * 20</times>
      <action>
        <fire><direction type="sequence">133</direction><bulletRef label="light"/></fire>
        <fire><direction type="sequence">120</direction><bulletRef label="light"/></fire>
        <fire><direction type="sequence">120</direction><bulletRef label="light"/></fire>
        <wait>9 - $rank * 4</wait>
      </action>
    </repeat>
  </action>

  <action label="fan">
    <fire><direction type="aim">-56</direction><bulletRef label="heavy"/></fire>
    <repeat>
      <times>4</times>
      <action><fire><direction type="sequence">28</direction><bulletRef label="heavy"/></fire></action>
    </repeat>
    <wait>50 - $rank * 16</wait>
  </action>

  <bullet label="light"><speed>1.6 + $rank * 0.8</speed></bullet>
  <bullet label="heavy"><speed>2.1 + $rank</speed></bullet>
</bulletml>
