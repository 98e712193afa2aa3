world: &base
  map: ../../navdata/examples/field.obj
  factions: {red: {hostile: [players, blue]}, blue: {hostile: [red]}}
  archetypes:
    red: {brain: own, faction: red, speed: 6, hp: 30, senses: {reaction: 0.3}}
    blue: {extends: red, faction: blue}
  spawns: [{archetype: red, key: a, at: [0, 0, 0]}]
  brains:
    own:
      states:
        idle: {transitions: [{when: enemy.visible, to: fight}]}
        fight: {do: {attack: {cooldown: 1}}, transitions: [{when: done, to: won}, {when: failed, to: idle}]}
        won: {}

scenarios:
  an attacker strikes at its cooldown until its target dies:
    inputs: [{setActor: {key: p1, position: [0, 0, 1.5], hp: 25}}]
    expect:
      - {events: [{kind: attacked, tick: 7}, {kind: attacked, tick: 27}, {kind: died, key: p1, source: a, tick: 47}]}
      - {at: 3, npc: a, state: won, target: none}

  it hits one who runs, for all its reaction time:
    inputs: [{walk: {key: p1, from: [0, 0, -4], to: [0, 0, -90], speed: 4}}]
    expect: [{by: 12, event: attacked, count: {min: 6}}]

  an actor without health is struck but not killed:
    inputs: [{setActor: {key: p1, position: [0, 0, 1.5]}}]
    expect: [{by: 5, event: attacked, count: 5}, {never: {event: died}}]

  it does not strike through a wall at one that it has heard:
    world:
      <<: *base
      archetypes: {red: {brain: own, faction: red, speed: 0, senses: {hearing: 9}}}
      spawns: [{archetype: red, key: a, at: [50, 0, 39]}]
      brains: {own: {tree: {attack: {range: 5}}}}
    inputs: [{setActor: {key: p1, position: [50, 0, 42]}}, {every: 1, noise: {source: p1}}]
    expect: [{at: 3, npc: a, that: enemy.distance < 4}, {never: {event: attacked}}]

  the blows of one tick fall together:
    world:
      <<: *base
      spawns: [{archetype: red, key: a, at: [0, 0, 0]}, {archetype: blue, key: b, at: [0, 0, 1.2]}]
    expect: [{by: 3, event: died, count: 2}]

  a failing action in a reactive selector leaves the running one in peace:
    world:
      <<: *base
      brains: {own: {tree: {reactive_selector: [attack, chase, watch, {invert: flee}, {move_to: [0, 0, 30]}]}}}
    expect: [{at: 3, npc: a, speed: 6, state: move_to}]

  of two actions that want the body, the later has it until it is done:
    world:
      <<: *base
      brains: {own: {tree: [{parallel: [{move_to: [0, 0, 20]}, [{wait: 1}, {move_to: [10, 0, 0]}]]}, stand]}}
    expect:
      - {by: 5, npc: a, near: [10, 0, 0], within: 0.5}
      - {at: 12, npc: a, near: [0, 0, 20], state: stand}

  move_to keeps up with a place that changes, and face turns on the spot:
    world:
      <<: *base
      brains: {own: {vars: {post: [0, 0, 50]}, tree: [{move_to: post}, {face: "position + [-1, 0, 0]"}, set_home, stand]}}
    inputs: [{at: 1, setVariable: {npc: a, name: post, point: [10, 0, 0]}}]
    expect: [{at: 6, npc: a, near: [10, 0, 0], yaw: {min: -91, max: -89}, that: home_distance < 0.5}]
