<?xml version="1.0"?>
<!-- Between the beam's strikes: a line of fast needles, between slow rings. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="ring">
      <param>11 + 20 * $rank</param>
      <param>1.2 + (0.6 + $rank) * $rank</param>
      <param>0</param>
    </actionRef>
    <wait>44 - (22 + 10 * $rank) * $rank</wait>
    <fire>
      <direction type="aim">0</direction>
      <speed>2.2 + (0.5 + $rank) * $rank</speed>
      <bulletRef label="heavy"/>
    </fire>
    <repeat>
      <times>1.5 + 4 * $rank</times>
      <action>
        <fire>
          <direction type="sequence">0</direction>
          <speed type="sequence">0.3</speed>
          <bulletRef label="heavy"/>
        </fire>
      </action>
    </repeat>
    <wait>50 - (26 + 11 * $rank) * $rank</wait>
  </action>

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

  <bullet label="heavy"/>
</bulletml>
