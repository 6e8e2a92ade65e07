<?xml version="1.0"?>
<!-- A storm, then a lull. Sit out the storm behind a rock while it lasts, and come out to shoot. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>2.8 + 3 * $rank</times>
      <action>
        <actionRef label="fan">
          <param>2.6 + 5.4 * $rank</param>
          <param>1.4 + (0.7 + $rank) * $rank</param>
          <param>26 - 15 * $rank</param>
          <param>180</param>
        </actionRef>
        <wait>32 - 18 * $rank</wait>
        <actionRef label="fan">
          <param>2.6 + 5.4 * $rank</param>
          <param>1.4 + (0.7 + $rank) * $rank</param>
          <param>26 - 15 * $rank</param>
          <param>180 + 13 - 7.5 * $rank</param>
        </actionRef>
        <wait>32 - 18 * $rank</wait>
      </action>
    </repeat>
    <wait>30</wait>
    <repeat>
      <times>3</times>
      <action>
        <fire>
          <direction type="aim">0</direction>
          <speed>1.7 + (1 + $rank) * $rank</speed>
          <bulletRef label="heavy"/>
        </fire>
        <wait>40 - (18 + 10 * $rank) * $rank</wait>
      </action>
    </repeat>
  </action>

  <!-- One bullet toward $4 and $1 on each side of it, $3 degrees apart, at speed $2. -->
  <action label="fan">
    <fire>
      <direction type="absolute">$4 - $3 * ($1 - $1 % 1)</direction>
      <speed>$2</speed>
      <bullet/>
    </fire>
    <repeat>
      <times>2 * ($1 - $1 % 1)</times>
      <action>
        <fire><direction type="sequence">$3</direction><speed>$2</speed><bullet/></fire>
      </action>
    </repeat>
  </action>

  <bullet label="heavy"/>
</bulletml>
