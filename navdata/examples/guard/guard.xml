<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4"
      main_tree_to_execute="Guard">
  <BehaviorTree ID="Guard">
    <ReactiveFallback>
      <Sequence name="retreat">
        <ScriptCondition code="hp_pct &lt; 25 &amp;&amp; enemy.distance &lt; 15"/>
        <flee distance="25"/>
      </Sequence>
      <ReactiveSequence name="fight">
        <ScriptCondition code="enemy.visible &amp;&amp; distance(enemy, home) &lt; beat"/>
        <Sequence>
          <ForceSuccess>
            <cooldown seconds="30">
              <emit event="say"
                    text="Halt!"
                    target="{enemy}"/>
            </cooldown>
          </ForceSuccess>
          <attack damage="15"/>
        </Sequence>
      </ReactiveSequence>
      <Sequence name="search">
        <ScriptCondition code="enemy &amp;&amp; !enemy.visible"/>
        <search seconds="4"/>
      </Sequence>
      <Sequence name="investigate">
        <ScriptCondition code="event.noise"/>
        <search at="{event.noise}"
                seconds="3"
                speed="2"/>
      </Sequence>
      <Repeat name="patrol"
              num_cycles="-1">
        <Sequence>
          <SubTree ID="Visit"
                   post="42;0;36"/>
          <SubTree ID="Visit"
                   post="58;0;36"/>
        </Sequence>
      </Repeat>
    </ReactiveFallback>
  </BehaviorTree>

  <BehaviorTree ID="Visit">
    <Sequence>
      <RetryUntilSuccessful num_attempts="2">
        <Timeout msec="20000">
          <move_to to="{post}"
                   speed="2"/>
        </Timeout>
      </RetryUntilSuccessful>
      <random weights="3;1">
        <Sleep msec="1500"/>
        <Sequence>
          <emit event="emote"
                text="yawn"/>
          <Sleep msec="2500"/>
        </Sequence>
      </random>
    </Sequence>
  </BehaviorTree>

  <TreeNodesModel>
    <SubTree ID="Visit">
      <input_port name="post">Where to stand for a while</input_port>
    </SubTree>
  </TreeNodesModel>
</root>
