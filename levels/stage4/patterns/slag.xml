<?xml version="1.0"?>
<!-- Stray slag, spat near the ship under another attack. It is rare until the rank is high. -->
<bulletml type="vertical">
  <action label="top">
    <wait>(1 - $rank * 1) * (1 - $rank * 1) * 400 + 9</wait>
    <fire><direction type="aim">$rand * 50 - 25</direction><speed>1.6 + $rand * 1.4</speed><bullet/></fire>
  </action>
</bulletml>
