<?xml version="1.0"?>
<!-- Rings that rush out, hang, and drift on with a twist, each the other way from the last. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="ring">
      <param>10 + 23 * $rank</param>
      <param>3</param>
      <param>0</param>
      <param>40</param>
    </actionRef>
    <wait>74 - (52 + 5 * $rank) * $rank</wait>
    <actionRef label="ring">
      <param>10 + 23 * $rank</param>
      <param>3</param>
      <param>7</param>
      <param>-40</param>
    </actionRef>
    <wait>74 - (52 + 5 * $rank) * $rank</wait>
  </action>

  <!-- $1 bullets at speed $2, turned by $3. -->
  <action label="ring">
    <fire>
      <direction type="aim">$3</direction>
      <speed>$2</speed>
      <bulletRef label="curl"><param>$4</param></bulletRef>
    </fire>
    <repeat>
      <times>$1 - 1</times>
      <action>
        <fire>
          <direction type="sequence">360 / ($1 - $1 % 1)</direction>
          <speed>$2</speed>
          <bulletRef label="curl"><param>$4</param></bulletRef>
        </fire>
      </action>
    </repeat>
  </action>

  <bullet label="curl">
    <action>
      <changeSpeed><speed>0.6</speed><term>34</term></changeSpeed>
      <wait>34</wait>
      <changeDirection><direction type="relative">$1</direction><term>30</term></changeDirection>
      <changeSpeed><speed>1.3 + (0.8 + $rank) * $rank</speed><term>30</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
