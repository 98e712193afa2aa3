world: world.yaml
scenarios:
  its own names keep their meaning:
    inputs:
      - {setActor: {key: p1, position: [3, 0, 0], hp: 500}}
      - {at: 1, heal: {target: pat, amount: 1}}
      - {at: 1, signal: {name: healed, npc: tom}}
    expect:
      - {by: 1, event: {kind: emitted, key: hal, name: fanfare}}
      - {by: 2, events: [{key: tom, name: state}, {key: tom, name: quest.done}, {key: pat, name: mourn, value: 3}]}
      - {never: {event: {key: pat, name: state}}}
      - {by: 5, event: {kind: hit, key: p1, name: bite, value: 10}}
      - {at: 5, npc: rex, state: fight, target: p1}
