<?xml version="1.0"?>
<!-- Rings that march: every bullet strides and slows on the same beat, so cross them while they dawdle. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="ring"><param>6 + 24 * $rank - 24 * $rank % 1</param><param>0</param></actionRef>
    <wait>45</wait>
    <actionRef label="ring"><param>6 + 24 * $rank - 24 * $rank % 1</param><param>1</param></actionRef>
    <wait>90 - 45 * ($rank - $rank % 1)</wait>
  </action>
  <action label="ring">
    <fire><direction type="aim">$2 * 180 / $1</direction><speed>3.4</speed><bulletRef label="tick"/></fire>
    <repeat>
      <times>$1 - 1</times>
      <action>
        <fire><direction type="sequence">360 / $1</direction><speed>3.4</speed><bulletRef label="tick"/></fire>
      </action>
    </repeat>
  </action>
  <bullet label="tick">
    <action>
      <repeat>
        <times>12</times>
        <action>
          <wait>22</wait>
          <changeSpeed><speed>0.9</speed><term>6</term></changeSpeed>
          <wait>17</wait>
          <changeSpeed><speed>2 + $rank * 1.5</speed><term>6</term></changeSpeed>
          <wait>6</wait>
        </action>
      </repeat>
    </action>
  </bullet>
</bulletml>
