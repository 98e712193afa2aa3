world: &server {map: keep.obj, include: keep.yaml}
scenarios:
  no aggro through a wall: &no_aggro_through_a_wall
    inputs:
      - spawn: {archetype: wolf, key: n, position: [0, 0, 33]}
      - setActor: {key: p, position: [0, 0, 28]}
      - {at: 2, walk: {key: p, to: [[12, 0, 28], [12, 0, 33]]}}
    expect:
      - {never: {event: engaged}, until: 4.5}
      - {by: 7, event: engaged}
  no aggro through a wall, with the game in charge: {<<: *no_aggro_through_a_wall, world: &game {<<: *server, authority: game}}

  none through a floor: &none_through_a_floor
    inputs:
      - spawn: {archetype: archer, key: n, position: [-40, 0, 40]}
      - setActor: {key: p, position: [-40, 4, 42]}
      - {at: 3, setActor: {key: p, position: [-40, 0, 42]}}
    expect:
      - {never: {event: engaged}, until: 2.95}
      - {by: 4, event: engaged}
  none through a floor, with the game in charge: {<<: *none_through_a_floor, world: *game}

  nor through a shut door: &nor_through_a_shut_door
    inputs:
      - {setDoor: {key: gate, open: false}}
      - spawn: {archetype: archer, key: n, position: [45, 0, 45]}
      - {at: 1, setActor: {key: p, position: [45, 0, 35]}}
      - {at: 3, setDoor: {key: gate, open: true}}
    expect:
      - {never: {event: engaged}, until: 3}
      - {by: 4, event: engaged}
  nor through a shut door, with the game in charge: {<<: *nor_through_a_shut_door, world: *game}

  a call for help comes after its delay, within range and sight: &a_call_for_help_comes_after
    inputs:
      - spawn: {archetype: packmate, key: n, position: [0, 0, 27]}
      - spawn: {archetype: packmate, key: near, position: [6, 0, 27]}
      - spawn: {archetype: packmate, key: far, position: [-14, 0, 27]}
      - spawn: {archetype: packmate, key: walled, position: [0, 0, 33]}
      - setActor: {key: p, position: [0, 0, 25.5]}
      - {at: 1, damage: {source: p, target: n, amount: 1}}
    expect:
      - {at: 2, event: {kind: engaged, key: near, target: p, reason: help}}
      - {by: 6, event: engaged, count: 2}
  a call for help comes after its delay, within range and sight, with the game in charge: {<<: *a_call_for_help_comes_after, world: *game}

  help is capped, and does not chain: &help_is_capped_and_does_not
    inputs:
      - spawn: {archetype: packmate, key: n, position: [0, 0, 0]}
      - {spawn: {archetype: packmate, count: 6, position: [6, 0, 0], radius: 2}}
      - spawn: {archetype: packmate, key: beyond, position: [12, 0, 0]}
      - setActor: {key: p, position: [0, 0, 1.5]}
      - {at: 1, damage: {source: p, target: n, amount: 1}}
    expect:
      - {by: 8, event: {kind: engaged, reason: help}, count: 3}
      - {always: {npc: beyond, state: idle}}
  help is capped, and does not chain, with the game in charge: {<<: *help_is_capped_and_does_not, world: *game}

  past its leash it evades, unhurt and unpulled, and is whole at home: &past_its_leash_it_evades_unhurt
    inputs:
      - spawn: {archetype: boar, key: n, position: [0, 0, 0]}
      - setActor: {key: p, position: [0, 0, -3]}
      - {at: 0, damage: {source: p, target: n, amount: 400}}
      - {at: 0.5, walk: {key: p, to: [0, 0, -50], speed: 4.5}}
      - {at: 7, damage: {source: p, target: n, amount: 50}}
      - {at: 7, taunt: {npc: n, source: p}}
      - {at: 7, changeThreat: {npc: n, source: p, add: 10}}
      - {at: 13, damage: {source: p, target: n, amount: 1}}
    expect:
      - {by: 6.5, event: {kind: evade_began, reason: leash}}
      - {always: {npc: n, z: {min: -27}}}
      - {at: 7, event: {kind: missed, reason: evading}, count: 2}
      - {at: 7.5, npc: n, state: evade, hp: 600, target: none, that: count(threats) == 0}
      - {by: 12.5, event: {kind: reached_home, reason: arrived, value: 1000}}
      - {at: 12.9, npc: n, state: idle, hp: 1000, near: [0, 0, 0], within: 0.3}
      - {at: 13, npc: n, target: p, that: victim.threat == 1}
  past its leash it evades, unhurt and unpulled, and is whole at home, with the game in charge: {<<: *past_its_leash_it_evades_unhurt, world: *game}

  a player on an unreachable ledge resets it after 5 s: &a_player_on_an_unreachable_ledge
    inputs:
      - spawn: {archetype: boar, key: n, position: [-35, 0, -45]}
      - setActor: {key: p, position: [-42, 4, -45]}
      - {at: 1, damage: {source: p, target: n, amount: 300}}
    expect:
      - {never: {event: evade_began}, until: 5.9}
      - {by: 6.1, event: {kind: evade_began, reason: no_path}}
      - {at: 9, npc: n, hp: 1000, state: idle}
  a player on an unreachable ledge resets it after 5 s, with the game in charge: {<<: *a_player_on_an_unreachable_ledge, world: *game}

  nor does that player pull it again and again by standing there: &nor_does_that_player_pull_it
    inputs:
      - spawn: {archetype: wolf, key: n, position: [-32, 0, -45]}
      - setActor: {key: p, position: [-40.5, 4, -45]}
    expect:
      - {never: {event: engaged}, until: 8}
      - {at: 1, npc: n, that: enemy.visible}
  nor does that player pull it again and again by standing there, with the game in charge: {<<: *nor_does_that_player_pull_it, world: *game}

  one target in reach keeps it in the fight, and comes first: &one_target_in_reach_keeps_it
    inputs:
      - spawn: {archetype: boar, key: n, position: [-35, 0, -45]}
      - setActor: {key: p, position: [-42, 4, -45]}
      - setActor: {key: tank, position: [-33, 0, -45]}
      - {at: 0, damage: {source: p, target: n, amount: 300}}
      - {at: 1, damage: {source: tank, target: n, amount: 1}}
    expect:
      - {at: 1, event: {kind: target_changed, target: tank, reason: no_path}}
      - {never: {event: evade_began}, until: 12}
  one target in reach keeps it in the fight, and comes first, with the game in charge: {<<: *one_target_in_reach_keeps_it, world: *game}

  an archer shoots at the ledge, and does not reset: &an_archer_shoots_at_the_ledge
    inputs:
      - spawn: {archetype: archer, key: n, position: [-30, 0, -45]}
      - setActor: {key: p, position: [-40.5, 4, -45]}
    expect:
      - {never: {event: evade_began}, until: 12}
      - {by: 3, event: {kind: [hit, attacked], name: shot}}
  an archer shoots at the ledge, and does not reset, with the game in charge: {<<: *an_archer_shoots_at_the_ledge, world: *game}

  a tank with its back to a wall does not reset the boss: &a_tank_with_its_back_to
    inputs:
      - spawn: {archetype: ogre, key: n, position: [0, 0, 20]}
      - setActor: {key: p, position: [0, 0, 29.65]}
      - {at: 0, damage: {source: p, target: n, amount: 1}}
    expect:
      - {never: {event: evade_began}, until: 15}
      - {after: 8, event: {kind: [hit, attacked], name: strike}}
  a tank with its back to a wall does not reset the boss, with the game in charge: {<<: *a_tank_with_its_back_to, world: *game}

  nor does one in a corner, or on a crate: &nor_does_one_in_a_corner
    inputs:
      - spawn: {archetype: ogre, key: n, position: [35, 0, 33]}
      - setActor: {key: p, position: [43.5, 0, 38.6]}
      - {at: 0, damage: {source: p, target: n, amount: 1}}
      - spawn: {archetype: boar, key: m, position: [25, 0, -30]}
      - setActor: {key: q, position: [30.5, 1, -30.5]}
      - {at: 0, damage: {source: q, target: m, amount: 1}}
      - spawn: {archetype: boar, key: o, position: [45, 0, 45]}
      - setActor: {key: r, position: [49.7, 0, 49.7]}
      - {at: 0, damage: {source: r, target: o, amount: 1}}
    expect:
      - {never: {event: evade_began}, until: 15}
      - {after: 8, event: {kind: [cast, cast_requested], key: m}}
      - {after: 8, event: {kind: [cast, cast_requested], key: o}}
  nor does one in a corner, or on a crate, with the game in charge: {<<: *nor_does_one_in_a_corner, world: *game}

  shut out, it is teleported home: &shut_out_it_is_teleported_home
    inputs:
      - spawn: {archetype: boar, key: n, position: [45, 0, 45]}
      - setActor: {key: p, position: [45, 0, 30]}
      - {at: 0, damage: {source: p, target: n, amount: 300}}
      - {at: 4, setDoor: {key: gate, open: false}}
      - {at: 5, despawn: p}
    expect:
      - {by: 12, event: {kind: reached_home, reason: teleported}}
      - {at: 12, npc: n, near: [45, 0, 45], within: 0.1, hp: 1000}
  shut out, it is teleported home, with the game in charge: {<<: *shut_out_it_is_teleported_home, world: *game}

  held back by a force, it still gets home: &held_back_by_a_force_it
    inputs:
      - spawn: {archetype: boar, key: n, position: [0, 0, 0]}
      - setActor: {key: p, position: [0, 0, -10]}
      - {at: 0, damage: {source: p, target: n, amount: 1}}
      - {at: 3, evade: {npc: n}}
      - {at: 3, push: {target: n, force: [0, 0, -700], seconds: 1000}}
    expect:
      - {by: 20, event: {kind: reached_home, reason: teleported}}
      - {at: 21, npc: n, near: [0, 0, 0], within: 0.1}
  held back by a force, it still gets home, with the game in charge: {<<: *held_back_by_a_force_it, world: *game}

  a flyer evades too: &a_flyer_evades_too
    inputs:
      - spawn: {archetype: bat, key: n, position: [0, 3, 0]}
      - setActor: {key: p, position: [0, 0, -3]}
      - {at: 0, damage: {source: p, target: n, amount: 400}}
      - {at: 0.5, walk: {key: p, to: [0, 0, -50], speed: 4.5}}
    expect:
      - {by: 14, events: [{kind: [hit, attacked], name: strike}, {kind: evade_began, reason: leash}, {kind: reached_home, reason: arrived}]}
      - {at: 14, npc: n, near: [0, 3, 0], hp: 1000}
  a flyer evades too, with the game in charge: {<<: *a_flyer_evades_too, world: *game}

  the home of a patroller is where it was pulled: &the_home_of_a_patroller_is
    inputs:
      - spawn: {archetype: sentry, key: n, position: [0, 0, 0]}
      - setActor: {key: p, position: [12, 0, 5]}
      - {at: 4.2, damage: {source: p, target: n, amount: 1}}
      - {at: 5, walk: {key: p, to: [40, 0, 5]}}
    expect:
      - {at: 4.2, npc: n, near: [5, 0, 5], within: 0.3}
      - {by: 10, event: {kind: evade_began, reason: leash, x: {min: 15}}}
      - {by: 12, event: {kind: reached_home, x: {min: 4.7, max: 5.3}, z: {min: 4.7, max: 5.3}}}
      - {after: 12, by: 18, npc: n, near: [5, 0, -5]}
  the home of a patroller is where it was pulled, with the game in charge: {<<: *the_home_of_a_patroller_is, world: *game}

  one that flees past its leash keeps its wounds, and comes back: &one_that_flees_past_its_leash
    inputs:
      - spawn: {archetype: coward, key: n, position: [0, 0, 0]}
      - setActor: {key: p, position: [0, 0, 1.5]}
      - {at: 0, damage: {source: p, target: n, amount: 600}}
    expect:
      - {at: 3.5, npc: n, state: flee, from: [0, 0, 0], distance: {min: 12}}
      - {never: {event: evade_began}}
      - {at: 10, npc: n, state: fight, hp: 400, near: p, within: 2}
  one that flees past its leash keeps its wounds, and comes back, with the game in charge: {<<: *one_that_flees_past_its_leash, world: *game}

  death ends a chase and a cast at once: &death_ends_a_chase_and_a
    inputs:
      - spawn: {archetype: boar, key: n, position: [0, 0, 0]}
      - spawn: {archetype: post, key: m, position: [5, 0, 0]}
      - setActor: {key: p, position: [0, 0, -20]}
      - {at: 0, damage: {source: p, target: n, amount: 1}}
      - {at: 0.8, damage: {source: p, target: m, amount: 1}}
      - {at: 1, kill: {target: n}}
      - {at: 1, kill: {target: m}}
    expect:
      - {at: 1, events: [{kind: cast_ended, key: m, reason: died}, {kind: died, key: n, z: {min: -3.5, max: -3}}]}
      - {never: {event: {kind: [hit, attacked], name: shot}}, until: 3}
  death ends a chase and a cast at once, with the game in charge: {<<: *death_ends_a_chase_and_a, world: *game}

  melee attackers take places, and all strike: &melee_attackers_take_places_and_all
    inputs:
      - spawn: {archetype: boar, key: a, position: [-2, 0, -8]}
      - spawn: {archetype: boar, key: b, position: [-1, 0, -8]}
      - spawn: {archetype: boar, key: c, position: [0, 0, -8]}
      - spawn: {archetype: boar, key: d, position: [1, 0, -8]}
      - spawn: {archetype: boar, key: e, position: [2, 0, -8]}
      - setActor: {key: p, position: [0, 0, 0]}
      - {at: 0, damage: {source: p, target: a, amount: 1}}
      - {at: 0, damage: {source: p, target: b, amount: 1}}
      - {at: 0, damage: {source: p, target: c, amount: 1}}
      - {at: 0, damage: {source: p, target: d, amount: 1}}
      - {at: 0, damage: {source: p, target: e, amount: 1}}
    expect:
      - {at: 8, archetype: boar, near: p, within: 1.7, speed: 0}
      - {at: 8, archetype: boar, that: allies_near(0.85) == 0}
  melee attackers take places, and all strike, with the game in charge: {<<: *melee_attackers_take_places_and_all, world: *game}

  a ranged one keeps its distance: &a_ranged_one_keeps_its_distance
    inputs:
      - spawn: {archetype: archer, key: n, position: [0, 0, 0]}
      - setActor: {key: p, position: [0, 0, -19]}
      - {at: 4, walk: {key: p, to: [0, 0, 10], speed: 2}}
    expect:
      - {at: 3.9, npc: n, from: p, distance: {min: 12, max: 15.8}}
      - {always: {npc: n, from: p, distance: {min: 4.5}}, until: 18}
      - {after: 12, event: {kind: [hit, attacked], name: shot}}
  a ranged one keeps its distance, with the game in charge: {<<: *a_ranged_one_keeps_its_distance, world: *game}

  and goes round for a line of sight: &and_goes_round_for_a_line
    inputs:
      - spawn: {archetype: archer, key: n, position: [6, 0, 26]}
      - setActor: {key: p, position: [6, 0, 36]}
      - {at: 0, damage: {source: p, target: n, amount: 1}}
    expect:
      - {never: {event: {kind: [cast, cast_requested]}}, until: 0.8}
      - {by: 5, event: {kind: [hit, attacked], name: shot}}
      - {at: 5, npc: n, x: {min: 10}}
  and goes round for a line of sight, with the game in charge: {<<: *and_goes_round_for_a_line, world: *game}

  an order goes on through a pull, unless it lets combat interrupt: &an_order_goes_on_through_a
    inputs:
      - spawn: {archetype: boar, key: n, position: [0, 0, 0]}
      - spawn: {archetype: boar, key: m, position: [3, 0, 0]}
      - setActor: {key: p, position: [0, 0, 5]}
      - {order: {npc: n, moveTo: [0, 0, -15]}}
      - {order: {npc: m, moveTo: [3, 0, -15], combatInterrupts: true}}
      - {at: 1, damage: {source: p, target: n, amount: 1}}
      - {at: 1, damage: {source: p, target: m, amount: 1}}
    expect:
      - {at: 1, event: {kind: order_failed, key: m, reason: interrupted}}
      - {by: 5, event: {kind: order_done, key: n}}
      - {at: 10, archetype: boar, near: p, within: 2}
  an order goes on through a pull, unless it lets combat interrupt, with the game in charge: {<<: *an_order_goes_on_through_a, world: *game}

  a late hit by id does not land on the respawn:
    world: {<<: *server, spawns: {archetype: boar, key: n, at: [0, 0, 0], respawn: 1, corpse: 5}}
    inputs:
      - setActor: {key: p, position: [0, 0, 5]}
      - {at: 0, damage: {source: p, target: n, amount: 1000}}
      - {at: 2, damage: {source: p, target: {id: 1}, amount: 50}, refused: no living entity}
    expect:
      - {at: 2.5, npc: n, hp: 1000, state: idle}

  players in a doorway do not keep it from the one behind them:
    inputs:
      - spawn: {archetype: boar, key: n, position: [45, 0, 30]}
      - setActor: {key: a, position: [44.3, 0, 39.5], radius: 0.7}
      - setActor: {key: b, position: [45.7, 0, 39.5], radius: 0.7}
      - setActor: {key: p, position: [45, 0, 47]}
      - damage: {source: p, target: n, amount: 1}
    expect: [{by: 10, event: {kind: hit, key: p}}]

  one who stands past its leash pulls it once, and again only by coming nearer:
    inputs:
      - spawn: {archetype: terrier, key: n, position: [0, 0, 0]}
      - setActor: {key: p, position: [0, 0, 14]}
      - {at: 20, setActor: {key: p, position: [0, 0, 8]}}
    expect: [{by: 19.9, event: engaged, count: 1}, {at: 21, npc: n, target: p}]

  it cannot be worn down from hiding:
    inputs:
      - spawn: {archetype: boar, key: n, position: [0, 0, 0]}
      - setActor: {key: p, position: [0, 0, 3], hidden: true}
      - {every: 0.5, until: 10, damage: {source: p, target: n, amount: 100}}
    expect: [{always: {npc: n, hp: {min: 600}, target: none}}]

  a taunt from a ledge does not hold it under that:
    inputs:
      - spawn: {archetype: boar, key: n, position: [-35, 0, -45]}
      - setActor: {key: tank, position: [-42, 4, -45]}
      - setActor: {key: p, position: [-30, 0, -45]}
      - damage: {source: p, target: n, amount: 1}
      - {at: 1, every: 2.5, taunt: {npc: n, source: tank}}
    expect: [{always: {npc: n, target: p}, until: 8}]

  a pet does not go for one whom it cannot get at, and no evade heals it:
    inputs:
      - setActor: {key: p, position: [-35, 0, -45]}
      - spawn: {archetype: boar, key: pet, position: [-33, 0, -45], owner: p}
      - spawn: {archetype: post, key: n, position: [-42, 4, -45]}
      - damage: {target: pet, amount: 900}
      - {every: 1, damage: {source: p, target: n, amount: 1}}
      - {at: 3, evade: {npc: pet}}
    expect: [{never: {event: {kind: engaged, key: pet}}, until: 4}, {by: 4, event: {kind: reached_home, key: pet, value: 100}}]

  however far it flees, it does not forget who stayed at its home:
    inputs:
      - spawn: {archetype: hart, key: n, position: [0, 0, 0]}
      - setActor: {key: p, position: [0, 0, 1.5]}
      - damage: {source: p, target: n, amount: 600}
    expect: [{by: 9, npc: n, from: p, distance: {min: 40}}, {at: 20, npc: n, hp: 400, near: p, within: 2}]

  it lets go of one who joins its faction:
    inputs:
      - spawn: {archetype: brute, key: n, position: [0, 0, 0]}
      - setActor: {key: p, position: [0, 0, 5]}
      - {at: 3, setActor: {key: p, faction: wild}}
    expect: [{by: 3, event: {kind: hit, name: strike}}, {at: 3.5, npc: n, that: not victim}]
