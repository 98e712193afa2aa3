world: &server {map: keep.obj, include: armoury.yaml}
scenarios:
  a wind-up turns to one who stands, and the hit has a direction and an impulse:
    inputs:
      - &trainee {spawn: {archetype: trainee, key: n, position: [0, 0, 0], yaw: 0}}
      - setActor: {key: p, position: [2, 0, 2], hp: 100}
      - {at: 1, cast: {npc: n, skill: swing, target: p}}
    expect:
      - {at: 1.5, npc: n, gait: wind_up, yaw: {min: 22, max: 25}}
      - {at: 2, event: {kind: hit, key: p, source: n, name: swing, value: 10, direction: [0.707, 0, 0.707], impulse: [35.355, 0, 35.355]}}
      - {at: 2.5, event: {kind: cast_ended, reason: done}}

  one who dodges in time is not hit:
    inputs:
      - *trainee
      - setActor: {key: p, position: [0, 0, 2], hp: 100}
      - {at: 1, cast: {npc: n, skill: swing, target: p}}
      - {at: 1.6, walk: {key: p, to: [2, 0, 0], speed: 8}}
    expect: [{at: 2, event: {kind: missed, key: p, reason: dodged}}, {at: 3, actor: p, hp: 100}]

  a cone, a circle and a line strike who is in them, each once:
    inputs:
      - *trainee
      - spawn: {archetype: dummy, key: friend, position: [0, 0, 1]}
      - setActor: {key: ahead, position: [0, 0, 3], hp: 100}
      - setActor: {key: far, position: [0, 0, 8], hp: 100}
      - setActor: {key: beside, position: [2.5, 0, 0], hp: 100}
      - setActor: {key: behind, position: [0, 0, -3.5], hp: 100}
      - {at: 1, cast: {npc: n, skill: cone, target: ahead}}
      - {at: 2, cast: {npc: n, skill: ring, target: ahead}}
      - {at: 3, cast: {npc: n, skill: beam, target: ahead}}
      - {at: 4, setActor: {key: beside, position: [1.2, 0, 5]}}
    expect:
      - {at: 1, event: {kind: hit}, count: 1}
      - {at: 2, event: {kind: hit, key: [ahead, beside]}, count: 2}
      - {at: 6, actor: ahead, hp: 97}
      - {at: 6, actor: far, hp: 99}
      - {at: 6, actor: beside, hp: 98}
      - {at: 6, actor: behind, hp: 100}
      - {at: 6, npc: friend, hp: 100}

  no shape reaches through a wall:
    inputs:
      - spawn: {archetype: trainee, key: n, position: [0, 0, 29], yaw: 0}
      - setActor: {key: p, position: [0, 0, 32], hp: 100}
      - {at: 1, cast: {npc: n, skill: cone, target: p}}
    expect: [{at: 1, event: missed}, {at: 2, actor: p, hp: 100}]

  a circle round the target lands where that stood:
    inputs:
      - *trainee
      - setActor: {key: p, position: [0, 0, 10], hp: 100}
      - setActor: {key: q, position: [1, 0, 10], hp: 100}
      - {at: 1, cast: {npc: n, skill: meteor, target: p}}
      - {at: 1.1, walk: {key: p, to: [-4, 0, 10]}}
    expect: [{at: 1, event: {kind: cast, point: [0, 0, 10], value: 1}}, {at: 3, actor: p, hp: 100}, {at: 3, actor: q, hp: 99}]

  a projectile carries its skill to whom it meets, and past its shooter's end:
    inputs:
      - *trainee
      - setActor: {key: p, position: [0, 0, 15], hp: 100}
      - setActor: {key: shield, position: [0, 0, 5], hp: 100}
      - setStat: {target: shield, name: armor, value: 30}
      - {at: 1, cast: {npc: n, skill: bolt, target: p}}
      - {at: 2, despawn: shield}
      - {at: 2, cast: {npc: n, skill: bolt, target: p}}
      - {at: 2.5, despawn: n}
    expect:
      - {by: 2, events: [{kind: hit, key: shield, value: 10}, {kind: effect_applied, key: shield, name: slow}]}
      - {by: 4, event: {kind: hit, key: p, value: 40, source: n}}

  a projectile that heals does no harm:
    world:
      <<: *server
      skills: {soothe: {projectile: balm, heal: 4, max_range: 20, target: nearest, when: false}}
      archetypes:
        balm: {body: projectile, projectile: {hits: all}}
        nurse: {skills: soothe}
    inputs:
      - spawn: {archetype: nurse, key: n, position: [0, 0, 0], yaw: 0}
      - setActor: {key: p, position: [0, 0, 5], hp: 100}
      - {at: 0.5, damage: {target: p, amount: 50}}
      - {at: 1, cast: {npc: n, skill: soothe, target: p}}
    expect: [{at: 3, actor: p, hp: 54}]

  a dash hits one who stands, and passes one who steps aside:
    inputs:
      - *trainee
      - setActor: {key: p, position: [0, 0, 8], hp: 100}
      - {at: 1, cast: {npc: n, skill: rush, target: p}}
      - {at: 4, setActor: {key: p, position: [0, 0, -1]}}
      - {at: 4, cast: {npc: n, skill: rush, target: p}}
      - {at: 4.6, walk: {key: p, to: [3, 0, -1], speed: 6}}
    expect:
      - {at: 1.8, npc: n, gait: dash}
      - {at: 3, actor: p, hp: 95}
      - {at: 7, npc: n, z: {max: -4.5}}
      - {at: 7, actor: p, hp: 95}

  a leap strikes as it lands, and knocks back:
    inputs:
      - *trainee
      - spawn: {archetype: foe, key: under, position: [0, 0, 1]}
      - spawn: {archetype: foe, key: p, position: [0, 0, 10]}
      - {at: 1, cast: {npc: n, skill: pounce, target: p}}
    expect: [{at: 2, npc: p, hp: 100}, {at: 4, npc: p, hp: 95, z: {min: 13}}, {at: 4, npc: under, hp: 100}]

  root motion carries it as its keys say:
    inputs: [*trainee, {at: 1, cast: {npc: n, skill: lunge}}]
    expect: [{at: 2, npc: n, z: 2}, {by: 1.6, event: {kind: cast_ended, reason: done}}]

  cues come at their times:
    inputs: [*trainee, {at: 1, cast: {npc: n, skill: chant}}]
    expect:
      - {at: 1, events: [{kind: cast, name: chant, text: Long chant}, {kind: cue, name: arms_up, text: animation}]}
      - {at: 1.5, event: {kind: cue, name: hum, text: sound}}
      - {at: 3.5, events: [{kind: cue, name: fade, text: event}, cast_ended]}

  an interrupt ends a cast and locks it out, unless it cannot be interrupted:
    inputs:
      - *trainee
      - spawn: {archetype: trainee, key: m, position: [0, 0, 2], yaw: 180}
      - applyEffect: {target: n, effect: fury}
      - cast: {npc: n, skill: chant}
      - {at: 1, cast: {npc: m, skill: kick, target: n}}
      - {at: 3.9, cast: {npc: n, skill: steady}, refused: cannot cast now}
      - {at: 4, cast: {npc: n, skill: steady}}
      - {at: 5, interrupt: {npc: n}}
      - {at: 5, damage: {target: n, amount: 0, stagger: 99}}
    expect:
      - {at: 1, events: [{kind: cast_ended, key: n, reason: interrupted}, {kind: effect_ended, name: fury, reason: dispelled}]}
      - {at: 6.5, event: {kind: cast_ended, name: steady, reason: done}}

  stagger adds up against poise, and is forgotten:
    inputs:
      - *trainee
      - {at: 1, every: 4, until: 9, damage: {target: n, amount: 0, stagger: 6}}
      - {at: 9, cast: {npc: n, skill: chant}}
      - {at: 10, damage: {target: n, amount: 0, stagger: 6}}
    expect:
      - {never: {event: effect_applied}, until: 9.9}
      - {at: 10, events: [{kind: effect_applied, name: stagger}, {kind: cast_ended, reason: interrupted}]}

  it casts the most urgent skill that is ready, and groups share a cooldown:
    inputs:
      - spawn: {archetype: turret, key: n, position: [0, 0, 0], yaw: 0}
      - setActor: {key: p, position: [0, 0, 5], hp: 100}
      - changeThreat: {npc: n, source: p, add: 1}
      - {at: 3.5, setActor: {key: p, hp: 40}}
      - {at: 6.5, setActor: {key: p, position: [0, 0, 2]}}
    expect:
      - by: 7.2
        events:
          - {kind: cast, name: small, tick: 1}
          - {kind: cast, name: small, tick: 21}
          - {kind: cast, name: big, tick: 41}
          - {kind: cast, name: small, tick: 61}
          - {kind: cast, name: near, tick: 81}
          - {kind: cast, name: near, tick: 101}
          - {kind: cast, name: big, tick: 121}
          - {kind: cast, name: small, tick: 141}
      - {by: 7.2, event: cast, count: 8}
      - {at: 3, npc: n, that: abs(cooldown.big - 3.05) < 0.01}

  it keeps up its footwork between skills:
    inputs: [{spawn: {archetype: dancer, key: n, position: [0, 0, 0]}}, {setActor: {key: p, position: [0, 0, 5]}}]
    expect:
      - {by: 6, event: {kind: cast, name: small}, count: {min: 5}}
      - {after: 4, by: 6, npc: n, gait: walk, from: p, distance: {min: 4}}

  a quarter of its shots miss on purpose:
    inputs: [{spawn: {archetype: gunner, key: n, position: [0, 0, 0], yaw: 0}}, {setActor: {key: p, position: [0, 0, 5]}}]
    expect: [{by: 20, event: {kind: missed, reason: deliberate}, count: {min: 75, max: 125}}, {by: 20, event: hit, count: {min: 270}}]

  a healer mends the weakest of its own:
    inputs:
      - spawn: {archetype: priest, key: n, position: [0, 0, 0], yaw: 0}
      - spawn: {archetype: dummy, key: a, position: [0, 0, 3]}
      - spawn: {archetype: dummy, key: b, position: [1, 0, 4]}
      - setActor: {key: p, position: [0, 0, 9]}
      - damage: {target: a, amount: 20}
      - damage: {target: b, amount: 40}
    expect: [{by: 4, events: [{kind: healed, key: b, value: 30}, {kind: healed, key: a, value: 20}, {kind: healed, key: b, value: 10}]}]

  a large body turns only by its skill:
    inputs: [{spawn: {archetype: dragon, key: n, position: [0, 0, 0], yaw: 0}}, {setActor: {key: p, position: [-0.5, 0, -2]}}]
    expect: [{by: 2, events: [{kind: cast, name: wheel}, {kind: cast_ended, name: wheel}, {kind: hit, name: bite}]}]

  with the game in charge a cast is a request, which hurts nobody:
    world: &game {<<: *server, authority: game}
    inputs:
      - spawn: {archetype: wolf, key: n, position: [0, 0, 0]}
      - setActor: {key: p, position: [0, 0, 2], hp: 100}
      - damage: {source: p, target: n, amount: 500}
      - {at: 1, castResult: {npc: n, cast: 1}}
      - {at: 1, castResult: {npc: n, cast: 1}, refused: not waiting}
      - {at: 1.6, castResult: {npc: n, result: refused}}
      - {at: 2.7, castResult: {npc: n, result: interrupted}}
      - {at: 10, setHealth: {target: n, hp: 70}}
      - {at: 11, kill: {target: n, source: p}}
    expect:
      - events:
          - {kind: cast_requested, name: strike, target: p, cast: 1, tick: 1}
          - {kind: attacked, target: p, value: 10, cast: 1}
          - {kind: cast_ended, reason: done, tick: 20}
          - {kind: cast_ended, reason: refused, cast: 2}
          - {kind: cast_requested, tick: 52}
          - {kind: cast_ended, reason: interrupted}
          - {kind: cast_requested, tick: 82}
          - {kind: cast_ended, reason: timed_out, tick: 192}
          - {kind: died, tick: 220, source: p, first_attacker: p}
      - {always: {actor: p, hp: 100}}
      - {at: 10, npc: n, hp: 70}

  and the game's effects hold an NPC, but do it no damage:
    world: *game
    inputs:
      - spawn: {archetype: troll, key: n, position: [0, 0, 0]}
      - applyEffect: {target: n, effect: poison}
      - applyEffect: {target: n, effect: stun}
      - order: {npc: n, moveTo: [0, 0, 9]}
    expect: [{at: 2, npc: n, hp: 100, z: 0}, {at: 3, npc: n, z: {min: 1}}]

  and it is told what a heal would mend:
    world: *game
    inputs:
      - spawn: {archetype: priest, key: n, position: [0, 0, 0]}
      - spawn: {archetype: dummy, key: a, position: [0, 0, 3]}
      - cast: {npc: n, skill: mend, target: a}
    expect: [{by: 1, event: {kind: heal_requested, target: a, value: 30}}]

  a planner and a scorer fight too, and are reset:
    inputs:
      - spawn: {archetype: schemer, key: a, position: [-3, 0, 0]}
      - spawn: {archetype: weigher, key: b, position: [3, 0, 0]}
      - setActor: {key: p, position: [0, 0, 6]}
      - {at: 4, despawn: p}
      - {at: 10, setActor: {key: q, position: [0, 0, -6]}}
    expect:
      - {by: 4, event: {kind: hit, source: a}}
      - {by: 4, event: {kind: hit, source: b}}
      - {by: 9, event: reached_home, count: 2}
      - {after: 10, by: 14, event: {kind: hit, source: a}}
      - {after: 10, by: 14, event: {kind: hit, source: b}}
