<?xml version="1.0"?>
<!-- A vine that lashes out and back, in curling lengths with gaps to slip through. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="lash"><param>150</param><param>1</param></actionRef>
    <actionRef label="lash"><param>215</param><param>-1</param></actionRef>
  </action>
  <action label="lash">
    <fire>
      <direction type="absolute">$1</direction>
      <speed>1.8 + $rank * 1.2</speed>
      <bulletRef label="curl"><param>$2</param></bulletRef>
    </fire>
    <repeat>
      <times>4</times>
      <action>
        <repeat>
          <times>1.2 + $rank * 4.1</times>
          <action>
            <wait>4</wait>
            <fire>
              <direction type="sequence">$2 * 2</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="curl"><param>$2</param></bulletRef>
            </fire>
          </action>
        </repeat>
        <wait>32 - $rank * 24</wait>
        <fire>
          <direction type="sequence">$2 * 11</direction>
          <speed type="sequence">0</speed>
          <bulletRef label="curl"><param>$2</param></bulletRef>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="curl">
    <action>
      <changeDirection><direction type="relative">$1 * -20</direction><term>80</term></changeDirection>
    </action>
  </bullet>
</bulletml>
