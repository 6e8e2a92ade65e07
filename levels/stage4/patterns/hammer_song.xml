<?xml version="1.0"?>
<!-- Three light taps and a heavy blow: narrow chevrons at the ship, then a wide arc to slip through. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>3</times>
      <action>
        <fire><direction type="aim">0</direction><speed>2.8 + $rank</speed><bulletRef label="slug"/></fire>
        <fire>
          <direction type="aim">-9</direction>
          <speed type="sequence">-0.3</speed>
          <bulletRef label="slug"/>
        </fire>
        <fire><direction type="aim">9</direction><speed type="sequence">0</speed><bulletRef label="slug"/></fire>
        <wait>24</wait>
      </action>
    </repeat>
    <actionRef label="blow"><param>8 + 7 * $rank - 7 * $rank % 1</param></actionRef>
    <wait>101 - $rank * 73</wait>
  </action>
  <action label="blow">
    <fire><direction type="aim">-80</direction><speed>4</speed><bulletRef label="gob"/></fire>
    <repeat>
      <times>$1</times>
      <action>
        <fire><direction type="sequence">160 / $1</direction><speed>4</speed><bulletRef label="gob"/></fire>
      </action>
    </repeat>
  </action>
  <bullet label="gob">
    <action>
      <changeSpeed><speed>1.5 + $rank * 0.8</speed><term>30</term></changeSpeed>
    </action>
  </bullet>
  <bullet label="slug"/>
</bulletml>
