world: &server {map: keep.obj, include: keep.yaml}
scenarios:
  damage is threat one for one: &damage_is_threat_one_for_one
    inputs:
      - spawn: {archetype: post, key: n, position: [0, 0, 0]}
      - setActor: {key: tank, position: [0, 0, 2]}
      - setActor: {key: rogue, position: [2, 0, 0]}
      - setActor: {key: mage, position: [0, 0, -15]}
      - {at: 1, damage: {source: tank, target: n, amount: 30}}
      - {at: 2, damage: {source: tank, target: n, amount: 12}}
    expect:
      - {at: 0.9, npc: n, state: idle, target: none}
      - {at: 1, event: {kind: engaged, key: n, target: tank, reason: damage}}
      - {at: 2, npc: n, state: fight, target: tank, that: victim.threat == 42}
  damage is threat one for one, with the game in charge: {<<: *damage_is_threat_one_for_one, world: &game {<<: *server, authority: game}}

  healing is shared among those who fight the healed: &healing_is_shared_among_those_who
    inputs:
      - spawn: {archetype: post, key: n, position: [0, 0, 0]}
      - setActor: {key: tank, position: [0, 0, 2]}
      - setActor: {key: rogue, position: [2, 0, 0]}
      - setActor: {key: mage, position: [0, 0, -15]}
      - spawn: {archetype: post, key: m, position: [5, 0, 5]}
      - spawn: {archetype: post, key: idler, position: [-5, 0, 5]}
      - {setHealth: {target: tank, hp: 500, maxHp: 1000}}
      - {at: 0, damage: {source: tank, target: n, amount: 10}}
      - {at: 0, damage: {source: tank, target: m, amount: 100}}
      - {at: 1, heal: {source: mage, target: tank, amount: 80}}
    expect:
      - {at: 2, npc: n, target: mage, that: victim.threat == 40}
      - {at: 2, npc: m, target: tank, that: "best(threats, -it.threat).threat == 40"}
      - {at: 2, npc: idler, state: idle}
  healing is shared among those who fight the healed, with the game in charge: {<<: *healing_is_shared_among_those_who, world: *game}

  healing that is not needed is no threat:
    inputs:
      - spawn: {archetype: post, key: n, position: [0, 0, 0]}
      - setActor: {key: tank, position: [0, 0, 2]}
      - setActor: {key: rogue, position: [2, 0, 0]}
      - setActor: {key: mage, position: [0, 0, -15]}
      - {setHealth: {target: tank, hp: 990, maxHp: 1000}}
      - {at: 0, damage: {source: tank, target: n, amount: 1}}
      - {at: 0.1, heal: {source: mage, target: tank, amount: 80}}
    expect:
      - {at: 0.3, npc: n, target: mage, that: victim.threat == 10}

  nearness pulls, and lists newcomers: &nearness_pulls_and_lists_newcomers
    inputs:
      - spawn: {archetype: wolf, key: n, position: [0, 0, 0]}
      - {walk: {key: a, from: [0, 0, -25], to: [0, 0, -12]}}
      - {at: 4, walk: {key: b, from: [20, 0, 0], to: [8, 0, -5]}}
    expect:
      - {at: 2.4, npc: n, state: idle}
      - {after: 2.4, by: 3, event: {kind: engaged, target: a, reason: proximity}}
      - {at: 8, npc: n, target: a, that: count(threats) == 2}
  nearness pulls, and lists newcomers, with the game in charge: {<<: *nearness_pulls_and_lists_newcomers, world: *game}

  commands add, scale and wipe: &commands_add_scale_and_wipe
    inputs:
      - spawn: {archetype: post, key: n, position: [0, 0, 0]}
      - setActor: {key: tank, position: [0, 0, 2]}
      - setActor: {key: rogue, position: [2, 0, 0]}
      - setActor: {key: mage, position: [0, 0, -15]}
      - {changeThreat: {npc: n, source: tank, add: 100}}
      - {at: 1, changeThreat: {npc: n, source: mage, add: 200}}
      - {at: 2, changeThreat: {source: mage, scale: 0.25}}
      - {at: 3, changeThreat: {npc: n, wipe: true}}
      - {at: 4, damage: {source: rogue, target: n, amount: 1}}
      - {at: 5, changeThreat: {source: rogue, drop: true}}
    expect:
      - {at: 0.5, npc: n, target: tank}
      - {at: 1, npc: n, target: mage}
      - {at: 2, npc: n, target: tank, that: "best(threats, -it.threat).threat == 50"}
      - {at: 3, npc: n, state: fight, that: most_threat.threat == 0 and count(threats) == 2}
      - {at: 4, npc: n, target: rogue}
      - {at: 5, npc: n, target: tank}
  commands add, scale and wipe, with the game in charge: {<<: *commands_add_scale_and_wipe, world: *game}

  a redirect moves threat, or what is yet to come: &a_redirect_moves_threat_or_what
    inputs:
      - spawn: {archetype: post, key: n, position: [0, 0, 0]}
      - setActor: {key: tank, position: [0, 0, 2]}
      - setActor: {key: rogue, position: [2, 0, 0]}
      - setActor: {key: mage, position: [0, 0, -15]}
      - {at: 0, damage: {source: mage, target: n, amount: 100}}
      - {at: 1, changeThreat: {npc: n, source: mage, redirect: tank, share: 0.75}}
      - {at: 2, changeThreat: {source: rogue, redirect: tank, seconds: 1}}
      - {at: 2.5, damage: {source: rogue, target: n, amount: 500}}
      - {at: 3.5, damage: {source: rogue, target: n, amount: 700}}
    expect:
      - {at: 1, npc: n, target: tank, that: victim.threat == 75}
      - {at: 3, npc: n, target: tank, that: victim.threat == 575}
      - {at: 4, npc: n, target: rogue, that: victim.threat == 700}
  a redirect moves threat, or what is yet to come, with the game in charge: {<<: *a_redirect_moves_threat_or_what, world: *game}

  threat decays only where content says so: &threat_decays_only_where_content_says
    inputs:
      - spawn: {archetype: post, key: n, position: [0, 0, 0]}
      - setActor: {key: tank, position: [0, 0, 2]}
      - setActor: {key: rogue, position: [2, 0, 0]}
      - setActor: {key: mage, position: [0, 0, -15]}
      - spawn: {archetype: forgetful, key: m, position: [5, 0, 5]}
      - {at: 0, damage: {source: tank, target: n, amount: 80}}
      - {at: 0, damage: {source: tank, target: m, amount: 80}}
    expect:
      - {at: 4, npc: n, that: victim.threat == 80}
      - {at: 4, npc: m, that: abs(victim.threat - 20) < 0.1}
  threat decays only where content says so, with the game in charge: {<<: *threat_decays_only_where_content_says, world: *game}

  in melee a challenger takes over above 110%: &in_melee_a_challenger_takes_over
    inputs:
      - spawn: {archetype: post, key: n, position: [0, 0, 0]}
      - setActor: {key: tank, position: [0, 0, 2]}
      - setActor: {key: rogue, position: [2, 0, 0]}
      - setActor: {key: mage, position: [0, 0, -15]}
      - {at: 0, damage: {source: tank, target: n, amount: 100}}
      - {at: 1, damage: {source: rogue, target: n, amount: 110}}
      - {at: 2, damage: {source: rogue, target: n, amount: 0.5}}
    expect:
      - {always: {npc: n, target: tank}, until: 1.95}
      - {at: 2, event: {kind: target_changed, target: rogue, reason: threat}}
  in melee a challenger takes over above 110%, with the game in charge: {<<: *in_melee_a_challenger_takes_over, world: *game}

  at range a challenger takes over above 130%: &at_range_a_challenger_takes_over
    inputs:
      - spawn: {archetype: post, key: n, position: [0, 0, 0]}
      - setActor: {key: tank, position: [0, 0, 2]}
      - setActor: {key: rogue, position: [2, 0, 0]}
      - setActor: {key: mage, position: [0, 0, -15]}
      - {at: 0, damage: {source: tank, target: n, amount: 100}}
      - {at: 1, damage: {source: mage, target: n, amount: 130}}
      - {at: 2, damage: {source: mage, target: n, amount: 0.5}}
    expect:
      - {always: {npc: n, target: tank}, until: 1.95}
      - {at: 2, npc: n, target: mage}
  at range a challenger takes over above 130%, with the game in charge: {<<: *at_range_a_challenger_takes_over, world: *game}

  a taunt overrides for its duration, and matches the top threat: &a_taunt_overrides_for_its_duration
    inputs:
      - spawn: {archetype: post, key: n, position: [0, 0, 0]}
      - setActor: {key: tank, position: [0, 0, 2]}
      - setActor: {key: rogue, position: [2, 0, 0]}
      - setActor: {key: mage, position: [0, 0, -15]}
      - {at: 0, damage: {source: mage, target: n, amount: 100}}
      - {at: 1, taunt: {npc: n, source: tank, seconds: 3}}
      - {at: 2, damage: {source: mage, target: n, amount: 400}}
    expect:
      - {at: 1, event: {kind: target_changed, target: tank, reason: taunt}}
      - {always: {npc: n, target: tank, that: victim.threat == 100}, after: 1, until: 3.95}
      - {at: 4, npc: n, target: mage}
  a taunt overrides for its duration, and matches the top threat, with the game in charge: {<<: *a_taunt_overrides_for_its_duration, world: *game}

  a fixate outranks a taunt, and leaves no threat: &a_fixate_outranks_a_taunt_and
    inputs:
      - spawn: {archetype: post, key: n, position: [0, 0, 0]}
      - setActor: {key: tank, position: [0, 0, 2]}
      - setActor: {key: rogue, position: [2, 0, 0]}
      - setActor: {key: mage, position: [0, 0, -15]}
      - {at: 0, damage: {source: tank, target: n, amount: 100}}
      - {at: 1, taunt: {npc: n, source: mage, fixate: true, seconds: 4}}
      - {at: 2, taunt: {npc: n, source: rogue, seconds: 1}}
      - {at: 3, damage: {source: tank, target: n, amount: 50}}
    expect:
      - {always: {npc: n, target: mage, that: victim.threat == 0}, after: 1, until: 4.95}
      - {at: 5, npc: n, target: tank}
  a fixate outranks a taunt, and leaves no threat, with the game in charge: {<<: *a_fixate_outranks_a_taunt_and, world: *game}

  the dead, the hidden and the departed drop out: &the_dead_the_hidden_and_the
    inputs:
      - spawn: {archetype: post, key: n, position: [0, 0, 0]}
      - setActor: {key: tank, position: [0, 0, 2]}
      - setActor: {key: rogue, position: [2, 0, 0]}
      - setActor: {key: mage, position: [0, 0, -15]}
      - setActor: {key: priest, position: [5, 0, -5]}
      - {at: 0, damage: {source: tank, target: n, amount: 40}}
      - {at: 0, damage: {source: rogue, target: n, amount: 30}}
      - {at: 0, damage: {source: mage, target: n, amount: 20}}
      - {at: 0, damage: {source: priest, target: n, amount: 10}}
      - {at: 1, kill: {target: tank}}
      - {at: 2, setActor: {key: rogue, hidden: true}}
      - {at: 3, despawn: mage}
      - {at: 4, setActor: {key: priest, position: [0, 0, -200]}}
    expect:
      - {at: 1, event: {kind: target_changed, target: rogue, reason: target_lost}}
      - {at: 2, npc: n, target: mage}
      - {at: 3, npc: n, target: priest, that: count(threats) == 1}
      - {at: 4, npc: n, target: none}
      - {at: 5, event: {kind: evade_began, reason: no_targets}}
  the dead, the hidden and the departed drop out, with the game in charge: {<<: *the_dead_the_hidden_and_the, world: *game}

  commands change relations: &commands_change_relations
    inputs:
      - spawn: {archetype: cow, key: n, position: [0, 0, 0]}
      - setActor: {key: p, position: [0, 0, 5]}
      - {at: 2, setRelation: {faction: tame, other: players, relation: hostile}}
      - {at: 4, setRelation: {faction: tame, other: players, relation: friendly}}
      - {at: 8, damage: {source: p, target: n, amount: 5}}
    expect:
      - {never: {event: engaged}, until: 1.95}
      - {at: 2.5, npc: n, target: p}
      - {at: 4, npc: n, target: none}
      - {at: 9, npc: n, state: idle, hp: 995}
  commands change relations, with the game in charge: {<<: *commands_change_relations, world: *game}

  a threat command for one that keeps no list is refused:
    inputs:
      - spawn: {archetype: post, key: n, position: [0, 0, 0]}
      - setActor: {key: tank, position: [0, 0, 2]}
      - setActor: {key: rogue, position: [2, 0, 0]}
      - setActor: {key: mage, position: [0, 0, -15]}
      - {changeThreat: {npc: tank, source: mage, add: 1}, refused: keeps no threat list}
      - {changeThreat: {npc: n, source: mage}, refused: exactly one of}
    expect:
      - {never: {event: engaged}, until: 1}
