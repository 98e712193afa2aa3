scenarios:
  bandits wait unseen in the brush, and strike when a player passes:
    world: ambush.yaml
    duration: 30
    inputs:
      - {at: 12, walk: {key: p1, from: [0, 0, -40], to: [0, 0, 0]}}
    expect:
      - {always: {archetype: bandit, state: lurk, that: effect.concealed > 0}, after: 11, until: 20}
      - {at: 11, archetype: bandit, near: [-5, 0, -3], count: 1}
      - {at: 11, archetype: bandit, near: [5, 0, 3], count: 1}
      - {by: 22, archetype: bandit, state: strike, target: p1, that: effect.concealed == 0}
      - {by: 25, event: {kind: hit, key: p1}}

  idle guards join a fight behind a wall, which they learn of from the map:
    world: reinforcement.yaml
    duration: 30
    inputs:
      - {at: 0, setActor: {key: p1, position: [-22, 0, 12]}}
      - {at: 5, every: 1, damage: {source: p1, target: sentry, amount: 10}}
    expect:
      - {always: {archetype: reserve, state: idle}, until: 4.9}
      - {by: 8, archetype: reserve, state: run, that: not enemy}
      - {at: 30, archetype: reserve, state: fight, target: p1, near: p1, within: 4}

  the marines all get ashore:
    world: landing.yaml
    expect:
      - {by: 45, archetype: marine, state: ashore, count: 8}

  archers take the hill, and hold it:
    world: high_ground.yaml
    expect:
      - {at: 15, archetype: red_archer, y: {min: 4}}
      - {by: 70, archetype: blue_archer, count: 0}

  a patrol goes on without its captain, who leads again once he has rejoined it:
    world: patrol.yaml
    duration: 70
    inputs:
      - {at: 5, kill: {target: captain}}
    expect:
      - {by: 45, archetype: soldier, z: {min: 20}, count: {min: 6}}
      - {at: 21, npc: captain, that: leader != self}
      - {at: 70, npc: captain, that: leader == self}
