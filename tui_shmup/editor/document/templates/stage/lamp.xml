<?xml version="1.0"?>
<!-- The boss's first attack, in BulletML. $rank runs from 0 to 1 with the difficulty.
     Watch it alone with: tui-shmup pattern lamp.xml -->
<bulletml type="vertical">
  <action label="top">
    <!-- Three rings of twelve, each turned a little further. -->
    <repeat>
      <times>3</times>
      <action>
        <fire><direction type="sequence">40</direction><bulletRef label="slow"/></fire>
        <repeat>
          <times>11</times>
          <action><fire><direction type="sequence">30</direction><bulletRef label="slow"/></fire></action>
        </repeat>
        <wait>50 - $rank * 25</wait>
      </action>
    </repeat>
  </action>
  <bullet label="slow"><speed>1.5 + $rank</speed></bullet>
</bulletml>
