<?xml version="1.0"?>
<!-- Scales left along the flyer's path. They hang for a moment and then all fall, in the shape of that path. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>7 + 15 * $rank</times>
      <action>
        <fire>
          <direction type="absolute">180</direction>
          <speed>0.05</speed>
          <bulletRef label="scale"/>
        </fire>
        <wait>28 - (17 + 5 * $rank) * $rank</wait>
      </action>
    </repeat>
  </action>

  <bullet label="scale">
    <action>
      <wait>36</wait>
      <changeSpeed><speed>1.6 + (1.1 + $rank) * $rank</speed><term>40</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
