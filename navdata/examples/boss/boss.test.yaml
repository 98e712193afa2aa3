world: world.yaml
scenarios:
  a tank, a healer and a damage dealer see all three phases, and win:
    inputs:
      - setActor: {key: tank, position: [0, 0, -10], hp: 1500}
      - setActor: {key: healer, position: [-8, 0, -12], hp: 600}
      - setActor: {key: rogue, position: [6, 0, -10], hp: 700}
      - setStat: {target: tank, name: armor, value: 100}
      - setStat: {target: tank, name: threat, value: 4}
      - walk: {key: tank, to: [0, 0, 2]}
      - {at: 3, every: 1, until: 69, damage: {source: tank, target: boss, amount: 25}}
      - {at: 5, walk: {key: rogue, to: [3, 0, 5]}}
      - {at: 9, every: 1, until: 69, damage: {source: rogue, target: boss, amount: 70}}
      - {at: 6, every: 2, heal: {source: healer, target: tank, amount: 90}}
      - {at: 31, every: 4, heal: {source: healer, target: healer, amount: 100}}
      - {at: 33, every: 4, heal: {source: healer, target: rogue, amount: 100}}
      - {at: 70, damage: {source: rogue, target: boss, amount: 100}}
    duration: 72
    expect:
      - {by: 3, event: {kind: engaged, key: boss, target: tank, reason: proximity}}
      - {always: {npc: boss, target: tank, state: brawl}, after: 3, until: 25}
      - by: 12
        events: [{kind: hit, name: jab}, {kind: hit, name: hook}, {kind: hit, name: uppercut}, {kind: effect_applied, name: sundered}]
      - {by: 20, events: [{kind: cast, name: cleave}, {kind: cue, name: shake}, {kind: hit, name: cleave}]}
      - {by: 20, events: [{kind: hit, key: healer, name: firebolt}, {kind: hit, key: healer, name: burning}]}
      - {at: 35, npc: boss, state: duel}
      - {at: 35, archetype: whelp, count: 3}
      - {after: 30, by: 50, npc: boss, state: duel, gait: walk}
      - {after: 26, by: 50, events: [{kind: cast, name: charge}, {kind: hit, name: charge}, {kind: effect_applied, name: stun}]}
      - {at: 60, npc: boss, state: frenzy, that: effect.enrage == 1 and stat.speed > 6}
      - {after: 50, by: 70, event: {kind: hit, name: slam}}
      - {never: {event: {kind: evade_began, key: boss}}}
      - {at: 70, event: {kind: died, key: boss, source: rogue, first_attacker: tank}}
      - {at: 70, event: {kind: despawned, reason: owner}, count: 3}
      - {faction: players, count: 3}

  a party that runs away finds it whole, alone and back in its first phase:
    inputs:
      - setActor: {key: tank, position: [0, 0, 6]}
      - {at: 1, damage: {source: tank, target: boss, amount: 2500}}
      - {at: 6, walk: {key: tank, to: [0, 0, -44], speed: 6}}
    expect:
      - {at: 6, archetype: whelp, count: 3}
      - {by: 30, event: {kind: evade_began, key: boss, reason: leash}}
      - {at: 40, archetype: whelp, count: 0}
      - {at: 40, npc: boss, state: waiting, hp: 6000, near: [0, 0, 10], that: phase == 1 and effect.thick_hide == 1}

  a stun only puts off its call and its enrage:
    inputs:
      - setActor: {key: tank, position: [0, 0, 7]}
      - {at: 0.1, damage: {source: tank, target: boss, amount: 2500}}
      - {at: 1.5, applyEffect: {target: boss, effect: stun}}
      - {at: 7, damage: {source: tank, target: boss, amount: 2500}}
      - {at: 7, every: 0.5, until: 9, applyEffect: {target: boss, effect: stagger}}
    expect:
      - {by: 6, events: [{kind: cast_ended, name: call_brood, reason: interrupted}, {kind: cast_ended, name: call_brood, reason: done}]}
      - {after: 9, by: 20, events: [{kind: effect_applied, name: enrage}, {kind: hit, source: boss}]}
