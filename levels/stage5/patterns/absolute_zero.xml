<!-- A snowflake grows and stops dead. Then it comes apart, slowly at first, twisting one way and the next time the
     other. -->
<bulletml>
  <action label="top">
    <actionRef label="flake"><param>$rand * 60</param><param>1</param></actionRef>
    <wait>100 / (0.25 + $rank)</wait>
    <actionRef label="flake"><param>$rand * 60</param><param>-1</param></actionRef>
    <wait>100 / (0.25 + $rank)</wait>
  </action>
  <action label="top2">
    <wait>150 - 80 * $rank</wait>
    <fire>
      <direction type="aim">-15</direction>
      <speed>2.4 + 1.6 * $rank * $rank</speed>
      <bulletRef label="heavy"/>
    </fire>
    <repeat>
      <times>2</times>
      <action>
        <fire>
          <direction type="sequence">15</direction>
          <speed>2.4 + 1.6 * $rank * $rank</speed>
          <bulletRef label="heavy"/>
        </fire>
      </action>
    </repeat>
  </action>
  <action label="flake">
    <actionRef label="layer"><param>$1</param><param>1.5</param><param>$2</param></actionRef>
    <actionRef label="layer"><param>$1</param><param>2.3</param><param>$2</param></actionRef>
    <actionRef label="layer"><param>$1</param><param>3.1</param><param>$2</param></actionRef>
    <actionRef label="layer"><param>$1</param><param>3.9</param><param>$2</param></actionRef>
    <actionRef label="layer"><param>$1</param><param>4.7</param><param>$2</param></actionRef>
    <actionRef label="layer"><param>$1 - 14</param><param>2.9</param><param>$2</param></actionRef>
    <actionRef label="layer"><param>$1 + 14</param><param>2.9</param><param>$2</param></actionRef>
    <actionRef label="layer"><param>$1 - 22</param><param>3.5</param><param>$2</param></actionRef>
    <actionRef label="layer"><param>$1 + 22</param><param>3.5</param><param>$2</param></actionRef>
    <actionRef label="layer"><param>$1 - 9</param><param>4.4</param><param>$2</param></actionRef>
    <actionRef label="layer"><param>$1 + 9</param><param>4.4</param><param>$2</param></actionRef>
  </action>
  <action label="layer">
    <fire>
      <direction type="absolute">$1</direction>
      <speed>$2</speed>
      <bulletRef label="chill"><param>$3 * $2 * 11</param></bulletRef>
    </fire>
    <repeat>
      <times>5</times>
      <action>
        <fire>
          <direction type="sequence">60</direction>
          <speed>$2</speed>
          <bulletRef label="chill"><param>$3 * $2 * 11</param></bulletRef>
        </fire>
      </action>
    </repeat>
  </action>
  <bullet label="chill">
    <action>
      <wait>28</wait>
      <changeSpeed><speed>0</speed><term>20</term></changeSpeed>
      <wait>20</wait>
      <fire>
        <direction type="relative">0</direction>
        <speed>0</speed>
        <bulletRef label="frozen"><param>$1</param></bulletRef>
      </fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="frozen">
    <action>
      <wait>45</wait>
      <fire><direction type="relative">$1</direction><speed>0.2</speed><bulletRef label="thawed"/></fire>
      <vanish/>
    </action>
  </bullet>
  <bullet label="thawed">
    <action>
      <changeSpeed><speed>1.5 + 1.7 * $rank * $rank</speed><term>70</term></changeSpeed>
    </action>
  </bullet>
  <bullet label="heavy"/>
</bulletml>
