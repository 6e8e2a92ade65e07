<?xml version="1.0"?>
<!-- Pearls roll out to each side, stop well above the ship, and open into rings. -->
<bulletml type="vertical">
  <action label="top">
    <fire><direction type="absolute">110</direction><speed>2.6</speed><bulletRef label="pearl"/></fire>
    <wait>62 - (44 + 4 * $rank) * $rank</wait>
    <fire><direction type="absolute">250</direction><speed>2.6</speed><bulletRef label="pearl"/></fire>
    <wait>62 - (44 + 4 * $rank) * $rank</wait>
  </action>

  <bullet label="pearl">
    <action>
      <changeSpeed><speed>0.2</speed><term>60</term></changeSpeed>
      <wait>60</wait>
      <actionRef label="ring">
        <param>6 + 19 * $rank</param>
        <param>1.3 + (0.7 + $rank) * $rank</param>
        <param>0</param>
      </actionRef>
      <vanish/>
    </action>
  </bullet>

  <!-- $1 bullets at speed $2, turned by $3. -->
  <action label="ring">
    <fire><direction type="aim">$3</direction><speed>$2</speed><bullet/></fire>
    <repeat>
      <times>$1 - 1</times>
      <action>
        <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$2</speed><bullet/></fire>
      </action>
    </repeat>
  </action>
</bulletml>
