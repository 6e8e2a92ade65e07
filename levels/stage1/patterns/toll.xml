<?xml version="1.0"?>
<!-- Slow rings, each turned to fill the gaps of the last. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>1.7 + 3.3 * $rank</times>
      <action>
        <actionRef label="ring">
          <param>6 + 16 * $rank</param>
          <param>1.2 + 1 * $rank</param>
          <param>11</param>
        </actionRef>
        <wait>70 - 36 * $rank</wait>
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
