<?xml version="1.0"?>
<!-- Aimed slugs on the first three counts of a bar, and a rest on the fourth. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>3</times>
      <action>
        <fire><direction type="aim">0</direction><speed>1.7 + $rank * 1.7</speed><bulletRef label="slug"/></fire>
        <wait>22</wait>
      </action>
    </repeat>
    <wait>114 - 90 * ($rank + 0.3 - ($rank + 0.3) % 1)</wait>
  </action>
  <bullet label="slug"/>
</bulletml>
