<?xml version="1.0"?>
<!-- Seeds are cast left, right and at the ship. Each stops and flowers, with petals that curl as they open. -->
<bulletml type="vertical">
  <action label="top">
    <fire><direction type="absolute">245</direction><speed>4</speed><bulletRef label="seed"/></fire>
    <wait>70 - $rank * 46</wait>
    <fire><direction type="absolute">115</direction><speed>4</speed><bulletRef label="seed"/></fire>
    <wait>70 - $rank * 46</wait>
    <fire><direction type="aim">0</direction><speed>2.6</speed><bulletRef label="seed"/></fire>
    <wait>80 - $rank * 48</wait>
  </action>
  <bullet label="seed">
    <action>
      <changeSpeed><speed>0</speed><term>55</term></changeSpeed>
      <wait>65</wait>
      <actionRef label="flower">
        <param>4 + 5 * $rank - (4 + 5 * $rank) % 1</param>
        <param>1.6 + $rank * 0.9</param>
      </actionRef>
      <vanish/>
    </action>
  </bullet>
  <action label="flower">
    <fire><direction type="aim">0</direction><speed>$2</speed><bulletRef label="petal"/></fire>
    <repeat>
      <times>$1 - 1</times>
      <action>
        <fire>
          <direction type="sequence">360 / $1</direction>
          <speed type="sequence">0</speed>
          <bulletRef label="petal"/>
        </fire>
      </action>
    </repeat>
    <fire>
      <direction type="aim">60 / $1</direction>
      <speed>$2 * 0.85</speed>
      <bulletRef label="curl"><param>1</param></bulletRef>
    </fire>
    <repeat>
      <times>$1 - 1</times>
      <action>
        <fire>
          <direction type="sequence">360 / $1</direction>
          <speed type="sequence">0</speed>
          <bulletRef label="curl"><param>1</param></bulletRef>
        </fire>
      </action>
    </repeat>
    <fire>
      <direction type="aim">-60 / $1</direction>
      <speed>$2 * 0.85</speed>
      <bulletRef label="curl"><param>-1</param></bulletRef>
    </fire>
    <repeat>
      <times>$1 - 1</times>
      <action>
        <fire>
          <direction type="sequence">360 / $1</direction>
          <speed type="sequence">0</speed>
          <bulletRef label="curl"><param>-1</param></bulletRef>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="curl">
    <action>
      <changeDirection><direction type="relative">$1 * 10</direction><term>60</term></changeDirection>
    </action>
  </bullet>
  <bullet label="petal"/>
</bulletml>
