# What an NPC does with the game's orders.
world:
  map: yard.obj
  archetypes:
    porter: {speed: 4}
  spawns:
    - {archetype: porter, key: pat, at: [-10, 0, 0]}

scenarios:
  a move is made at the NPC's speed, and reported once:
    duration: 8
    inputs:
      - {at: 0, order: {npc: pat, moveTo: [10, 0, 0]}}
    expect:
      - {at: 2, npc: pat, speed: 4, yaw: {min: 85, max: 95}}
      - {never: {event: order_done}, until: 5}          # 20 m at 4 m/s
      - {event: {kind: order_done, key: pat}, count: 1}
      - {always: {npc: pat, near: [10, 0, 0], within: 0.3}, after: 6}

  a new order replaces the one before:
    inputs:
      - {at: 0, order: {npc: pat, moveTo: [10, 0, 0]}}
      - {at: 1, order: {npc: pat, moveTo: [-10, 0, 8]}}
    expect:
      - {by: 6, events: [order_replaced, order_done]}
      - {at: 6, npc: pat, near: [-10, 0, 8]}
      - {never: {npc: pat, x: {min: -4}}}

  a follower keeps up with its leader until the leader is gone:
    inputs:
      - {at: 0, walk: {key: p1, from: [-8, 0, 0], to: [[8, 0, 0], [8, 0, 8]], speed: 3}}
      - {at: 0, order: {npc: pat, follow: p1}}
      - {at: 10, despawn: p1}
    expect:
      - {always: {npc: pat, target: p1, near: p1, within: 4}, after: 0.5, until: 9.5}
      - {after: 10, by: 10.5, event: {kind: order_failed, key: pat, reason: target_lost}}
      - {at: 11, npc: pat, target: none}

  an order fails with the NPC's death, and the dead take no more:
    inputs:
      - {at: 0, order: {npc: pat, moveTo: [10, 0, 0]}}
      - {at: 1, every: 0.5, until: 2.5, damage: {target: pat, amount: 25}}
      - {at: 3, order: {npc: pat, stop: {}}, refused: pat}
    expect:
      - {at: 2, npc: pat, hp: 25}
      - {at: 2.5, npc: pat, alive: false}
      - {at: 2.5, event: {kind: order_failed, reason: npc_gone}}
