<?xml version="1.0"?>
<!-- The Nautilus draws its own shell: arms that wind one way, and an aimed pearl now and then. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>12</times>
      <action>
        <actionRef label="ring">
          <param>2.8 + 4.4 * $rank</param>
          <param>1.4 + (0.7 + $rank) * $rank</param>
          <param>360 / (2.8 + 4.4 * $rank - (2.8 + 4.4 * $rank) % 1) + 13</param>
        </actionRef>
        <wait>17 - (11 + 1 * $rank) * $rank</wait>
      </action>
    </repeat>
    <fire>
      <direction type="aim">0</direction>
      <speed>1.6 + (1.1 + $rank) * $rank</speed>
      <bulletRef label="heavy"/>
    </fire>
  </action>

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

  <bullet label="heavy"/>
</bulletml>
