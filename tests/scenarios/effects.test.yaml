world: &armoury {map: keep.obj, include: armoury.yaml}
scenarios:
  additions come before factors, and stacks have a cap:
    inputs:
      - &dummy {spawn: {archetype: dummy, key: n, position: [0, 0, 0]}}
      - applyEffect: {target: n, effect: fury}
      - {at: 1, every: 0.5, until: 3, applyEffect: {target: n, effect: might}}
    expect:
      - {at: 0.5, npc: n, that: stat.power == 20}
      - {at: 1.5, npc: n, that: stat.power == 40}
      - {at: 4.95, npc: n, that: stat.power == 50 and effect.might == 3}
      - {at: 5, npc: n, that: stat.power == 20}

  each source's poison pulses by that source's stats, and outlives it:
    inputs:
      - *dummy
      - setActor: {key: a, position: [5, 0, 0]}
      - setActor: {key: b, position: [6, 0, 0]}
      - setStat: {target: b, name: power, value: 2}
      - {at: 1, applyEffect: {target: n, effect: poison, source: a}}
      - {at: 1, applyEffect: {target: n, effect: poison, source: b}}
      - {at: 2.5, despawn: b}
    expect: [{at: 1.95, npc: n, hp: 100}, {at: 2, npc: n, hp: 88}, {at: 6, npc: n, hp: 64}]

  effects run side by side, extend, or ignore a second:
    inputs:
      - *dummy
      - {at: 1, every: 0.25, until: 1.5, applyEffect: {target: n, effect: bleed}}
      - {at: 1, every: 0.25, until: 1.5, applyEffect: {target: n, effect: glue}}
      - {at: 1, every: 0.25, until: 1.5, applyEffect: {target: n, effect: mark}}
    expect:
      - {at: 2, npc: n, that: effect.bleed == 2}
      - {at: 3, event: {kind: effect_ended, name: mark, reason: expired}}
      - {at: 3.25, event: {kind: effect_ended, name: bleed}, count: 1}
      - {at: 4, event: {kind: effect_ended, name: glue}}

  immunities clear and keep off, and a dispel goes by tag:
    inputs:
      - *dummy
      - applyEffect: {target: n, effect: poison}
      - applyEffect: {target: n, effect: fury}
      - {at: 0.5, applyEffect: {target: n, effect: antidote}}
      - {at: 1, applyEffect: {target: n, effect: poison}}
      - {at: 2, removeEffect: {target: n, tag: magic}}
      - {at: 2, removeEffect: {target: n, tag: magik}, refused: magic}
    expect:
      - {at: 0.5, event: {kind: effect_ended, name: poison, reason: dispelled}}
      - {at: 1, event: {kind: missed, name: poison, reason: immune}}
      - {at: 4, npc: n, hp: 100, that: effect.fury == 0}

  what an archetype is granted works, and is back after a reset:
    inputs:
      - spawn: {archetype: troll, key: n, position: [0, 0, 0]}
      - damage: {target: n, amount: 50}
      - applyEffect: {target: n, effect: stun}
      - {at: 3, removeEffect: {target: n, effect: regrowth}}
      - {at: 5, evade: {npc: n}}
    expect:
      - {at: 0, event: {kind: missed, reason: immune}}
      - {at: 4.5, npc: n, hp: 70}
      - {at: 6, npc: n, hp: 100, that: effect.regrowth == 1}

  a shield stops damage, and more health keeps its share:
    inputs:
      - *dummy
      - applyEffect: {target: n, effect: bubble}
      - {at: 0.5, every: 1, until: 1.5, damage: {target: n, amount: 40}}
      - {at: 2, applyEffect: {target: n, effect: giant}}
    expect: [{at: 1, npc: n, hp: 100}, {at: 2.5, npc: n, hp: 120}, {at: 3.5, npc: n, hp: 60}]

  the end of one stun does not end another, nor does a short one shorten a long one:
    inputs:
      - &wolf {spawn: {archetype: wolf, key: n, position: [0, 0, 0]}}
      - &far_off {setActor: {key: p, position: [0, 0, -40]}}
      - applyEffect: {target: n, effect: stun, source: p, seconds: 4}
      - {at: 1, applyEffect: {target: n, effect: daze}}
      - {at: 2, applyEffect: {target: n, effect: stun, seconds: 0.5}}
    expect: [{always: {npc: n, z: 0, target: p}, until: 4}, {at: 5, npc: n, z: {max: -3}}]

  slows multiply, a root holds, and each lets go in its time:
    inputs:
      - *wolf
      - *far_off
      - damage: {source: p, target: n, amount: 1}
      - {at: 1, applyEffect: {target: n, effect: slow, seconds: 3}}
      - {at: 2, applyEffect: {target: n, effect: root, seconds: 1}}
      - {at: 5, applyEffect: {target: n, effect: slow, seconds: 0.5}}
      - {at: 5, setStat: {target: n, name: speed, value: 6}}
    expect:
      - {at: 1.5, npc: n, speed: 2}
      - {always: {npc: n, speed: 0}, after: 2, until: 2.95}
      - {at: 3.5, npc: n, speed: 2}
      - {at: 4.5, npc: n, speed: 4}
      - {at: 5.3, npc: n, speed: 3}
      - {at: 6, npc: n, speed: 6}

  one who is rooted still strikes, and one who is silenced still has its plain attack:
    inputs:
      - *wolf
      - spawn: {archetype: turret, key: m, position: [3, 0, 0]}
      - setActor: {key: p, position: [0, 0, 1.5]}
      - applyEffect: {target: n, effect: root}
      - applyEffect: {target: n, effect: silence}
      - applyEffect: {target: m, effect: silence}
    expect: [{by: 1, event: {kind: hit, source: n}}, {never: {event: {kind: cast, key: m}}, until: 4}, {by: 4.5, event: {kind: cast, key: m}}]

  fear drives it off, but not while it is stunned, and it comes back:
    inputs:
      - *wolf
      - setActor: {key: p, position: [0, 0, 1.5]}
      - {at: 1, applyEffect: {target: n, effect: fear, source: p}}
      - {at: 2, applyEffect: {target: n, effect: daze}}
    expect:
      - {at: 2.5, npc: n, speed: 0, z: {max: -3}}
      - {at: 5, npc: n, z: {max: -10}}
      - {never: {event: cast}, after: 1, until: 5}
      - {at: 10, npc: n, near: p, within: 2}

  a summon is its owner's, and goes in its time:
    inputs: [{spawn: {archetype: witch, key: n, position: [0, 0, 0]}}, {setActor: {key: p, position: [0, 0, 9]}}]
    expect:
      - {at: 0.5, npc: n, that: effect.fury == 1}
      - {at: 2.5, npc: n, that: effect.fury == 0}
      - {at: 2.5, archetype: pet, count: 2, target: p, that: owner.faction == self.faction}
      - {at: 3.05, event: {kind: despawned, reason: expired}, count: 2}

  pets fight by their stance, follow their owner, and go with it:
    inputs:
      - setRelation: {faction: players, other: wild, relation: hostile}
      - setActor: {key: p, position: [0, 0, 0]}
      - spawn: {archetype: dummy, key: n, position: [0, 0, 9]}
      - spawn: {archetype: pet, key: meek, position: [1, 0, 0], owner: p, stance: passive}
      - spawn: {archetype: pet, key: loyal, position: [2, 0, 0], owner: p}
      - spawn: {archetype: pet, key: fierce, position: [3, 0, 0], owner: p, stance: aggressive}
      - {at: 2, damage: {source: n, target: p, amount: 1}}
      - {at: 2, damage: {source: n, target: meek, amount: 1}}
      - {at: 4, setStance: {npc: fierce, stance: passive}}
      - {at: 20, walk: {key: p, to: [-20, 0, 0]}}
      - {at: 28, despawn: p}
    expect:
      - {by: 1, event: {kind: engaged, key: fierce, reason: proximity}}
      - {at: 2, event: {kind: engaged, key: loyal, reason: owner}}
      - {never: {event: {kind: engaged, key: meek}}}
      - {at: 4, event: {kind: disengaged, key: fierce}}
      - {by: 20, events: [{kind: died, key: n, first_attacker: fierce, source: loyal}, {kind: disengaged, key: loyal}]}
      - {at: 27, archetype: pet, near: p, within: 4}
      - {at: 28, archetype: pet, count: 0}

  a critter runs from a blow, and goes back to its stroll:
    inputs:
      - spawn: {archetype: hare, key: n, position: [0, 0, 0]}
      - setActor: {key: p, position: [0, 0, 2]}
      - {at: 0.1, damage: {source: p, target: n, amount: 1}}
    expect: [{at: 1, npc: n, state: flee}, {by: 4, npc: n, from: p, distance: {min: 14}}, {after: 2, by: 5, npc: n, state: roam}]

  a summon summons nobody:
    inputs: [{spawn: {archetype: coven, position: [0, 0, 0]}}]
    expect: [{at: 1, archetype: coven, count: 3}]
