# The orders that fight, escort and hold; teleports; and what the game says of its actors.
world: &field
  map: ../../navdata/examples/field.obj
  factions:
    guards: {}
    wild: {hostile: [players]}
  archetypes:
    guard: {faction: guards, brain: melee, speed: 5, hp: 500, leash: 10}
    rat: {faction: wild, brain: melee, hp: 30, stats: {power: 1}, vars: {aggro_radius: 6}}
    hare: {brain: roamer}
    rock: {body: prop}
  spawns:
    - {archetype: guard, key: gus, at: [0, 0, 0]}

scenarios:
  an attack goes past the leash and over the threat, and is done when its target dies:
    inputs:
      - {at: 0, spawn: {archetype: rat, key: rat, position: [-90, 0, -90]}}
      - {at: 0, setActor: {key: p1, position: [2, 0, 0]}}
      - {at: 0, damage: {source: p1, target: gus, amount: 100}}
      - {at: 1, order: {npc: gus, attack: rat}}
    expect:
      - {by: 40, events: [{kind: died, key: rat, source: gus}, {kind: order_done, key: gus}]}
      - {never: {event: evade_began}, until: 30}
      - {never: {npc: gus, target: p1}, after: 1.1, until: 28}

  an attack fails when its target hides, or is out of reach:
    inputs:
      - {at: 0, setActor: {key: p1, position: [9, 0, 0]}}
      - {at: 0, setActor: {key: p2, position: [0, 30, 9]}}
      - {at: 0, order: {npc: gus, attack: p1}}
      - {at: 3, setActor: {key: p1, hidden: true}}
      - {at: 4, order: {npc: gus, attack: p2}}
    expect:
      - {by: 3, event: {kind: hit, key: p1}}
      - {by: 5, events: [{kind: order_failed, reason: target_lost}, {kind: order_failed, reason: no_path}]}

  an escort leads its ward, waits for it, defends it and goes on:
    inputs:
      - {at: 0, setActor: {key: p1, position: [0, 0, -2]}}
      - {at: 0, spawn: {archetype: rat, key: rat, position: [4, 0, 30]}}
      - {at: 0, order: {npc: gus, escort: {target: p1, to: [0, 0, 60], distance: 10}}}
      - {at: 6, walk: {key: p1, to: [0, 0, 30], speed: 5}}
      - {at: 22, walk: {key: p1, to: [0, 0, 58], speed: 5}}
    expect:
      - {always: {npc: gus, z: {min: 8, max: 11}, speed: 0}, after: 4, until: 6}
      - {by: 30, events: [{kind: died, key: rat, source: gus}, {kind: order_done, key: gus, z: {min: 59}}]}

  an escort with no goal follows, and fails with its ward:
    inputs:
      - {at: 0, walk: {key: p1, from: [2, 0, 0], to: [60, 0, 0]}}
      - {at: 0, order: {npc: gus, escort: {target: p1}}}
      - {at: 18, despawn: p1}
    expect:
      - {always: {npc: gus, near: p1, within: 4}, until: 17}
      - {by: 19, event: {kind: order_failed}, count: 1}
      - {after: 18, by: 19, event: {kind: order_failed, reason: target_lost}}

  a held NPC stands facing its partner, and then goes on:
    inputs:
      - {at: 0, spawn: {archetype: hare, key: hare, position: [20, 0, 0]}}
      - {at: 0, setActor: {key: p1, position: [23, 0, 0]}}
      - {at: 0, order: {npc: hare, hold: {face: p1, seconds: 5}}}
      - {at: 2, setActor: {key: p1, position: [17, 0, 0]}}
    expect:
      - {at: 1.5, npc: hare, yaw: 90, target: p1}
      - {at: 4, npc: hare, yaw: -90, near: [20, 0, 0], within: 0.01}
      - {after: 5, by: 5.1, event: order_done}
      - {by: 7, npc: hare, speed: {min: 1}}

  a teleport moves an NPC and its home, even a sleeper or a prop:
    world: {<<: *field, activity: {sleep: 20}}
    inputs:
      - {at: 0, spawn: {archetype: rock, key: rock, position: [9, 0, 9]}}
      - {at: 7, teleport: {npc: gus, position: [-70, 0, 0], yaw: 45}}
      - {at: 7, teleport: {npc: rock, position: [9, 8, 9]}}
      - {at: 15, setActor: {key: p1, position: [0, 0, 0]}}
    expect:
      - {at: 7, npc: gus, near: [-70, 0, 0], yaw: 45, that: home_distance < 0.1}
      - {at: 7, npc: rock, y: {min: 7}}
      - {at: 16, npc: rock, y: {max: 1}}

  a dead or loading actor is left alone and is not hurt, until it is neither:
    inputs:
      - {at: 0, spawn: {archetype: rat, key: rat, position: [20, 0, 0], yaw: 90}}
      - {at: 0, setActor: {key: p1, position: [23, 0, 0], hp: 50, dead: true, loading: true}}
      - {at: 1, damage: {target: p1, amount: 10}}
      - {at: 2, setActor: {key: p1, loading: false}}
      - {at: 4, setActor: {key: p1, dead: false}}
    expect:
      - {always: {actor: p1, hp: 50}, until: 4}
      - {never: {event: engaged}, until: 3.9}
      - {by: 5, npc: rat, target: p1}

  an actor has the velocity that the game gives, until it has been silent for a second:
    inputs:
      - {at: 1, setActor: {key: p1, position: [9, 0, 0], velocity: [3, 9, 4]}}
    expect:
      - {at: 1.5, actor: p1, speed: 5}
      - {at: 2.1, actor: p1, speed: 0}

  an order that cannot be obeyed is refused, and leaves the last one be:
    inputs:
      - {at: 0, spawn: {archetype: hare, key: hare, position: [20, 0, 0]}}
      - {at: 0, spawn: {archetype: guard, key: ally, position: [9, 0, 0]}}
      - {at: 0, order: {npc: gus, moveTo: [0, 0, 20]}}
      - {at: 1, order: {npc: hare, attack: gus}, refused: keeps no threat list}
      - {at: 1, order: {npc: gus, attack: ally}, refused: friendly}
      - {at: 1, order: {npc: gus, attack: gus}, refused: cannot attack itself}
      - {at: 1, order: {npc: gus, attack: hare, combatInterrupts: true}, refused: combatInterrupts}
      - {at: 1, order: {npc: gus, escort: {target: hare, distance: 0}}, refused: distance}
      - {at: 1, order: {npc: gus, hold: {seconds: -1}}, refused: seconds}
      - {at: 1, teleport: {npc: gus, position: [500, 0, 0]}, refused: no walkable ground}
    expect:
      - {by: 6, event: {kind: order_done, key: gus}}
      - {never: {event: order_replaced}}
