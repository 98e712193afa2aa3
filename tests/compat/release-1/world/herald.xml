<root BTCPP_format="4">
  <BehaviorTree ID="Herald">
    <Sequence>
      <emit event="fanfare"/>
      <Sleep msec="60000"/>
    </Sequence>
  </BehaviorTree>
</root>
