# A spawn's `vars` make this bear's choices certain, so that each scenario can follow one of them.
world: &bold
  map: ../field.obj
  include: [bestiary.yaml]
  spawns: [{archetype: bear, key: tom, at: [0, 0, 0], vars: {boldness: 100}}]

scenarios:
  it is alert within 50 m of a player:
    inputs:
      - {at: 0, setActor: {key: p1, position: [0, 0, 62]}}
      - {at: 2, setActor: {key: p1, position: [0, 0, 45]}}
    expect:
      - {always: {npc: tom, state: roam}, until: 2.25}
      - {at: 4, npc: tom, state: alert, target: p1, speed: 0, that: enemy.bearing < 1}

  within 10 m it attacks the nearest:
    inputs:
      - {at: 0, setActor: {key: near, position: [0, 0, 6], hp: 500}}
      - {at: 0, setActor: {key: far, position: [0, 0, -8], hp: 100}}
    expect:
      - {by: 0.5, npc: tom, state: fight, target: near}
      - {by: 3, event: {kind: attacked, key: tom, target: near, value: 20}}

  or else it backs off 10 m and watches:
    world: {<<: *bold, spawns: [{archetype: bear, key: tom, at: [0, 0, 0], vars: {boldness: 0}}]}
    inputs: [{at: 0, setActor: {key: p1, position: [0, 0, 6]}}]
    expect:
      - {by: 0.5, npc: tom, state: back_off}
      - {at: 6, npc: tom, state: alert, from: p1, distance: {min: 15.5, max: 18}, that: enemy.bearing < 1}
      - {never: {npc: tom, state: fight}}

  when hit it turns on the attacker, however far:
    inputs:
      - {at: 0, setActor: {key: near, position: [0, 0, 4]}}
      - {at: 0, setActor: {key: archer, position: [0, 0, -30]}}
      - {at: 2, damage: {source: archer, target: tom, amount: 5}}
    expect:
      - {at: 2.25, npc: tom, target: near}
      - {always: {npc: tom, state: fight, target: archer}, after: 2.35, until: 6}

  in a fight it prefers the weakest:
    inputs:
      - {at: 0, setActor: {key: strong, position: [0, 0, 3], hp: 900}}
      - {at: 0, setActor: {key: middling, position: [4, 0, 3], hp: 600}}
      - {at: 0, setActor: {key: weak, position: [-6, 0, 3], hp: 200}}
      - {at: 0, setActor: {key: distant, position: [0, 0, 30], hp: 1}}
    expect:
      - {at: 2, npc: tom, target: strong}
      - {always: {npc: tom, target: weak}, after: 4.5, until: 10}

  if its target goes it takes the nearest within 10 m:
    inputs:
      - {at: 0, setActor: {key: first, position: [0, 0, 3], hp: 100}}
      - {at: 0, setActor: {key: second, position: [4, 0, 3], hp: 600}}
      - {at: 0, setActor: {key: third, position: [-7, 0, 3], hp: 200}}
      - {at: 2, despawn: first}
    expect:
      - {at: 2.2, npc: tom, state: fight, target: second}

  it follows within 10 m, watches beyond that, and past 50 m goes home and roams:
    inputs:
      - {at: 0, walk: {key: p1, from: [0, 0, -5], to: [0, 0, -30], speed: 3}}
      - {at: 9, walk: {key: p1, to: [0, 0, -60], speed: 12}}
      - {at: 16, walk: {key: p1, to: [0, 0, -99], speed: 12}}
    expect:
      - {always: {npc: tom, state: fight, near: p1, within: 10}, after: 1, until: 9}
      - {always: {npc: tom, state: watch, speed: 0, target: p1}, after: 12, until: 16}
      - {after: 16, by: 20, npc: tom, state: go_home}
      - {after: 20, by: 30, npc: tom, state: roam, near: [0, 0, 0]}

  badly hurt, it runs away, and blows do not turn it back:
    world: {<<: *bold, spawns: [{archetype: bear, key: tom, at: [0, 0, 0], vars: {boldness: 100, cowardice: 100}}]}
    inputs:
      - {at: 0, setActor: {key: p1, position: [0, 0, 3]}}
      - {at: 2, damage: {source: p1, target: tom, amount: 220}}
      - {at: 4, damage: {source: p1, target: tom, amount: 1}}
    expect:
      - {always: {npc: tom, state: run_away}, after: 2, until: 9}
      - {by: 14, npc: tom, from: p1, distance: {min: 39}}

  one brain gives a bold tiger and a timid fox:
    world:
      <<: *bold
      spawns:
        - {archetype: tiger, count: 40, at: [0, 0, 0], radius: 8}
        - {archetype: fox, count: 40, at: [0, 0, 0], radius: 8}
    inputs: [{at: 0, setActor: {key: p1, position: [0, 0, 0]}}]
    expect:
      - {at: 0.5, archetype: tiger, state: fight, percent: {min: 85}}
      - {at: 0.5, archetype: fox, state: back_off, percent: {min: 80}}
