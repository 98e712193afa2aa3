# A boss whose leash is too short for the raid in raid.jsonl. docs/debugging.md finds that out.
map: ../field.obj

factions:
  keep: {hostile: [players]}

skills:
  smash: {damage: 40, windup: 0.5, cooldown: 2}
  stomp: {shape: circle, reach: 4, damage: 25, cooldown: 12, priority: 1, when: hp_pct < 90}

archetypes:
  warden:
    faction: keep
    brain: warden
    radius: 0.9
    speed: 5
    hp: 4000
    leash: 12
    skills: [smash, stomp]

brains:
  warden:
    aggro: 8
    states:
      guard:
        do: stand
        transitions: [{when: in_combat, to: fight}]
      fight:
        do: fight
        transitions: [{when: not in_combat, to: guard}]

spawns:
  - {archetype: warden, key: warden, at: [0, 0, 0]}
