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
  each kind of input and check is understood:
    seed: 3
    duration: 80 ticks
    inputs:
      - {setActor: {key: p1, position: [3, 0, 0], hp: 5000}}
      - {tick: 2, walk: {key: p1, to: [4, 0, 0], speed: 2}}
      - {at: 1, every: 1, until: 2, damage: {source: p1, target: rex, amount: 1}}
      - {at: 1, despawn: nobody, refused: nobody}
    expect:
      - {at: 3, npc: rex, alive: true}
      - {at: 3, npc: rex, hp: 98, link: none, that: hp_pct < 100, near: p1, within: 9}
      - {at: 3, npc: rex, x: {min: -9}, y: {max: 1}, z: {max: 9}, speed: {max: 9}}
      - {after: 1, by: 3, npc: rex, from: p1, distance: {max: 9}}
      - {always: {archetype: wolf, state: fight, percent: 100}, after: 2, until: 3}
      - {at: 3, archetype: wolf, target: p1, count: 1}
