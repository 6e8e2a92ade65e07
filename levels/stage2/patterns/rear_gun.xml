<?xml version="1.0"?>
<!-- Short aimed bursts from an outrider that has got ahead. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>2 + 2 * $rank</times>
      <action>
        <repeat>
          <times>1.5 + 3 * $rank</times>
          <action>
            <fire><direction type="aim">0</direction><speed>1.6 + 1.4 * $rank</speed><bullet/></fire>
            <wait>8</wait>
          </action>
        </repeat>
        <wait>60 - 30 * $rank</wait>
      </action>
    </repeat>
  </action>
</bulletml>
