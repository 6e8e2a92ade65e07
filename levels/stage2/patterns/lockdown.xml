<?xml version="1.0"?>
<!-- Each lock defends itself with aimed fans, which are sparse because it hangs low. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="fan">
      <param>1.2 + 2.2 * $rank</param>
      <param>1.4 + (0.8 + $rank) * $rank</param>
      <param>34 - 19 * $rank</param>
      <param>0</param>
    </actionRef>
    <wait>175 - (30 + 70 * $rank) * $rank</wait>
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
