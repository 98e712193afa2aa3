# Bandits hide in the brush on both sides of a road, and strike when a player is among them.
map: ../field.obj

factions:
  bandits: {hostile: [players]}

points:
  - {at: [-5, 0, -3], tags: brush}
  - {at: [-5, 0, 3], tags: brush}
  - {at: [5, 0, -3], tags: brush}
  - {at: [5, 0, 3], tags: brush}

effects:
  concealed: {control: hide}

squad_vars: {sprung: false}

archetypes:
  bandit: {faction: bandits, brain: ambusher, senses: {fov: 360}}

brains:
  ambusher:
    states:
      sneak:
        do: {take_position: {tag: brush, radius: 40}}
        transitions: [{when: done, to: lurk}]
      lurk:
        enter: {apply_effect: concealed}
        exit: [{remove_effect: concealed}, leave_position]
        transitions: [{when: enemy.distance < 6 or squad.sprung, to: strike}]
      strike:
        enter: {set: {squad.sprung: true}}
        exit: {set: {squad.sprung: false}}
        do: fight
        transitions: [{when: not in_combat, after: 1, to: sneak}]

spawns:
  - {archetype: bandit, count: 4, at: [-20, 0, 0], radius: 3, squad: gang}
