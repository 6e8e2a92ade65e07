<?xml version="1.0" ?>
<bulletml type="vertical">
<action label="top">
  <repeat><times>2 + $rank * 4</times><action>
    <fire><direction type="sequence">17</direction><speed>1.5</speed><bulletRef label="seed"><param>2</param></bulletRef></fire>
    <fireRef label="aimed"><param>$rand % 0.5</param></fireRef>
    <changeSpeed><speed type="relative">0.1</speed><term>2</term></changeSpeed>
    <wait>2</wait>
  </action></repeat>
</action>
<fire label="aimed"><direction type="aim">-(3)</direction><speed>4 + $1</speed><bullet/></fire>
<bullet label="seed">
  <action>
    <changeDirection><direction type="absolute">90 / $1</direction><term>3</term></changeDirection>
    <accel><horizontal type="sequence">0.1</horizontal><vertical>1</vertical><term>4</term></accel>
  </action>
  <actionRef label="burst"/>
</bullet>
<action label="burst"><wait>3</wait><fire><bullet/></fire><vanish/></action>
</bulletml>
