<?xml version="1.0"?>
<!-- A lobbed shell that slows and bursts into a ring, unless it meets rock first. -->
<bulletml type="vertical">
  <action label="top">
    <fire><direction type="aim">0</direction><speed>2</speed><bulletRef label="shell"/></fire>
  </action>

  <bullet label="shell">
    <action>
      <changeSpeed><speed>0.3</speed><term>48</term></changeSpeed>
      <wait>48</wait>
      <actionRef label="ring">
        <param>6 + 14 * $rank</param>
        <param>1.3 + (0.8 + $rank) * $rank</param>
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
