<?xml version="1.0"?>
<!-- Chevrons that spread like a ship's wake, leaning left and right in turn. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="chevron"><param>171</param></actionRef>
    <actionRef label="chevron"><param>189</param></actionRef>
  </action>

  <action label="chevron">
    <fire>
      <direction type="absolute">$1</direction>
      <speed>1.35 + (0.9 + $rank) * $rank</speed>
      <bulletRef label="heavy"/>
    </fire>
    <actionRef label="pair"><param>$1</param><param>1</param></actionRef>
    <actionRef label="pair"><param>$1</param><param>2</param></actionRef>
    <actionRef label="pair"><param>$1</param><param>3</param></actionRef>
    <actionRef label="pair"><param>$1</param><param>4</param></actionRef>
    <actionRef label="pair"><param>$1</param><param>5</param></actionRef>
    <wait>66 - 50 * $rank</wait>
  </action>

  <action label="pair">
    <wait>4</wait>
    <fire>
      <direction type="absolute">$1 - $2 * (25 - 15 * $rank)</direction>
      <speed>1.35 + (0.9 + $rank) * $rank</speed>
      <bullet/>
    </fire>
    <fire>
      <direction type="absolute">$1 + $2 * (25 - 15 * $rank)</direction>
      <speed>1.35 + (0.9 + $rank) * $rank</speed>
      <bullet/>
    </fire>
  </action>

  <bullet label="heavy"/>
</bulletml>
