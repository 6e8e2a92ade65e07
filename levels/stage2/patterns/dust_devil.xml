<?xml version="1.0"?>
<!-- Two spirals that turn against each other, and an aimed pair so that no gap stays safe. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>30</times>
      <action>
        <actionRef label="ring">
          <param>2 + 3.4 * $rank</param>
          <param>1.4 + (0.7 + $rank) * $rank</param>
          <param>360 / (2 + 3.4 * $rank - (2 + 3.4 * $rank) % 1) + 17</param>
        </actionRef>
        <wait>21 - (11 + 5 * $rank) * $rank</wait>
      </action>
    </repeat>
  </action>

  <action label="top_counter">
    <repeat>
      <times>30</times>
      <action>
        <actionRef label="ring">
          <param>2 + 3.4 * $rank</param>
          <param>1.4 + (0.7 + $rank) * $rank</param>
          <param>360 / (2 + 3.4 * $rank - (2 + 3.4 * $rank) % 1) - 17</param>
        </actionRef>
        <wait>21 - (11 + 5 * $rank) * $rank</wait>
      </action>
    </repeat>
  </action>

  <action label="top_aimed">
    <repeat>
      <times>4</times>
      <action>
        <wait>100 - 30 * $rank</wait>
        <fire><direction type="aim">0</direction><speed>1.6 + $rank</speed><bulletRef label="heavy"/></fire>
        <wait>22</wait>
        <fire><direction type="aim">0</direction><speed>1.6 + $rank</speed><bulletRef label="heavy"/></fire>
      </action>
    </repeat>
  </action>

  <bullet label="heavy"/>

  <!-- $1 bullets at speed $2, turned by $3. -->
  <action label="ring">
    <fire><direction type="sequence">$3</direction><speed>$2</speed><bullet/></fire>
    <repeat>
      <times>$1 - 1</times>
      <action>
        <fire><direction type="sequence">360 / ($1 - $1 % 1)</direction><speed>$2</speed><bullet/></fire>
      </action>
    </repeat>
  </action>
</bulletml>
