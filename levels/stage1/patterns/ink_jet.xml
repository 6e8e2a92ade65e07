<?xml version="1.0"?>
<!-- Aimed fans at rising speeds, which stretch into spokes. Step between two and stay there. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="fan">
      <param>1 + 3.6 * $rank</param>
      <param>1.3 + (0.5 + $rank) * $rank</param>
      <param>36 - 21 * $rank</param>
      <param>0</param>
    </actionRef>
    <actionRef label="fan">
      <param>1 + 3.6 * $rank</param>
      <param>1.55 + (0.8 + $rank) * $rank</param>
      <param>36 - 21 * $rank</param>
      <param>0</param>
    </actionRef>
    <actionRef label="fan">
      <param>1 + 3.6 * $rank</param>
      <param>1.7 + (0.9 + $rank) * $rank</param>
      <param>36 - 21 * $rank</param>
      <param>0</param>
    </actionRef>
    <wait>96 - 66 * $rank</wait>
  </action>

  <!-- One bullet toward $4 and $1 on each side of it, $3 degrees apart, at speed $2. -->
  <action label="fan">
    <fire><direction type="aim">$4 - $3 * ($1 - $1 % 1)</direction><speed>$2</speed><bullet/></fire>
    <repeat>
      <times>2 * ($1 - $1 % 1)</times>
      <action>
        <fire><direction type="sequence">$3</direction><speed>$2</speed><bullet/></fire>
      </action>
    </repeat>
  </action>
</bulletml>
