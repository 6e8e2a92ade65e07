<?xml version="1.0"?>
<!-- One aimed shot, which a higher rank draws out into a short string. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>1 + $rank * 1.5</times>
      <action>
        <fire><direction type="aim">0</direction><speed>1.9 + $rank * 1.7</speed><bullet/></fire>
        <wait>7</wait>
      </action>
    </repeat>
  </action>
</bulletml>
