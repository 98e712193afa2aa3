# A boss in three phases. `throng test navdata/examples/boss` fights it.
map: arena.obj
skills: skills.csv

factions:
  horde: {hostile: [players]}

stats: {armor: 0}

effects:
  thick_hide: {add: {armor: 25}}
  sundered: {add: {armor: -10}, duration: 15, stacking: stack, max_stacks: 5}
  burning: {damage: 4 * stacks, every: 1, duration: 6, stacking: stack, max_stacks: 3, tags: magic}
  enrage: {multiply: {damage_dealt: 2, speed: 1.3, haste: 1.5}, immune: slow}

archetypes:
  warlord:
    faction: horde
    brain: warlord
    radius: 1.2
    height: 4
    speed: 5
    hp: 6000
    leash: 35
    corpse: 30
    stats: {power: 30, poise: 100}
    effects: thick_hide
    immune: [fear, root]
    combat: {turn_rate: 90}
    skills: [jab, cleave, wheel, charge, slam, firebolt]
    footwork: {moves: [circle_small, back_short, in_medium, dodge_left, in_short], rings: [3, 4, 6], nearest: 2, farthest: 5}
  whelp: {faction: horde, brain: melee, radius: 0.3, speed: 5, hp: 60, stats: {power: 4}}
  fire: {body: projectile, speed: 20, radius: 0.3}

brains:
  warlord:
    vars: {phase: 1}
    aggro: 12
    range: 2
    states:
      waiting:
        enter: {set: {phase: 1}}
        do: stand
        transitions: [{when: in_combat, to: fighting}]
      fighting:
        states:
          # It stands toe to toe with the tank.
          brawl:
            do: fight
            transitions: [{when: hp_pct < 70, to: duel}]
          # It calls its brood, and then dances round its victim.
          duel:
            enter: {set: {phase: 2}}
            do:
              # A stun makes a cast fail, and that must not end the sequence.
              - succeed: {retry: {times: 3, do: {cast: call_brood}}}
              - casting: {selector: [footwork, chase]}
            transitions: [{when: hp_pct < 30 or combat_time > 180, to: frenzy}]
          frenzy:
            enter: [{set: {phase: 3}}, {scale_threat: 0.5}]
            do: [{succeed: {retry: {times: 3, do: {cast: roar}}}}, fight]

spawns:
  - {archetype: warlord, key: boss, at: [0, 0, 10], yaw: 180, respawn: [300, 600]}
