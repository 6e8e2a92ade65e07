<?xml version="1.0"?>
<!-- Slow rings, each turned to fill the gaps of the last. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>2 + 3 * $rank</times>
      <action>
        <actionRef label="ring">
          <param>6 + 16 * $rank</param>
          <param>1.2 + (0.5 + $rank) * $rank</param>
          <param>11</param>
        </actionRef>
        <wait>70 - (32 + 9 * $rank) * $rank</wait>
      </action>
    </repeat>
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
</bulletml>
