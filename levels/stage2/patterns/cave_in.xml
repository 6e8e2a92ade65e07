<?xml version="1.0"?>
<!-- Charges are thrown along the roof, and the rubble gathers speed as it falls. Needles stop a ship resting. -->
<bulletml type="vertical">
  <action label="top">
    <fire><direction type="absolute">84</direction><speed>4</speed><bulletRef label="charge"/></fire>
    <fire><direction type="absolute">276</direction><speed>4</speed><bulletRef label="charge"/></fire>
    <wait>46 - 26 * $rank</wait>
    <actionRef label="fan">
      <param>0.7 + 1.6 * $rank</param>
      <param>2.4 + (0.5 + $rank) * $rank</param>
      <param>30 - 14 * $rank</param>
      <param>0</param>
    </actionRef>
    <wait>46 - 26 * $rank</wait>
  </action>

  <bullet label="charge">
    <action>
      <wait>1 + 12 * $rand</wait>
      <repeat>
        <times>9</times>
        <action>
          <fire>
            <direction type="absolute">180</direction>
            <speed>0.3</speed>
            <bulletRef label="rubble"/>
          </fire>
          <wait>16 - $rank * 5</wait>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>

  <bullet label="rubble">
    <action>
      <changeSpeed><speed>1.9 + (1.1 + $rank) * $rank</speed><term>70</term></changeSpeed>
    </action>
  </bullet>

  <!-- One bullet toward $4 and $1 on each side of it, $3 degrees apart, at speed $2. -->
  <action label="fan">
    <fire>
      <direction type="aim">$4 - $3 * ($1 - $1 % 1)</direction>
      <speed>$2</speed>
      <bulletRef label="heavy"/>
    </fire>
    <repeat>
      <times>2 * ($1 - $1 % 1)</times>
      <action>
        <fire><direction type="sequence">$3</direction><speed>$2</speed><bulletRef label="heavy"/></fire>
      </action>
    </repeat>
  </action>

  <bullet label="heavy"/>
</bulletml>
