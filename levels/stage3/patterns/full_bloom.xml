<?xml version="1.0"?>
<!-- Whole flowers, each turned half a petal from the last, and between them a slow whorl of pods. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="corolla"><param>0</param></actionRef>
    <actionRef label="corolla"><param>30</param></actionRef>
  </action>
  <action label="corolla">
    <fire><direction type="absolute">$1</direction><speed>1.3 + $rank</speed><bullet/></fire>
    <repeat>
      <times>6</times>
      <action>
        <fire><direction type="sequence">10</direction><speed type="sequence">0.35</speed><bullet/></fire>
        <fire>
          <direction type="sequence">10</direction>
          <speed type="sequence">0.22</speed>
          <bulletRef label="petal"/>
        </fire>
        <fire>
          <direction type="sequence">10</direction>
          <speed type="sequence">0.1</speed>
          <bulletRef label="petal"/>
        </fire>
        <fire>
          <direction type="sequence">10</direction>
          <speed type="sequence">-0.1</speed>
          <bulletRef label="petal"/>
        </fire>
        <fire><direction type="sequence">10</direction><speed type="sequence">-0.22</speed><bullet/></fire>
        <fire><direction type="sequence">10</direction><speed type="sequence">-0.35</speed><bullet/></fire>
      </action>
    </repeat>
    <wait>38 + 127 * (1 - $rank) * (1 - $rank) * (1 - $rank)</wait>
  </action>
  <action label="topWhorl">
    <repeat>
      <times>3 + 7 * $rank</times>
      <action>
        <fire><direction type="sequence">137.5</direction><speed>1.3</speed><bulletRef label="pod"/></fire>
        <wait>(211 - $rank * 152) / (3 + 7 * $rank)</wait>
      </action>
    </repeat>
  </action>
  <bullet label="petal"/>
  <bullet label="pod"/>
</bulletml>
