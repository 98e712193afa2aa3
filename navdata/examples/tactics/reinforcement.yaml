# Blows leave a trace on the map. Guards who could neither see nor hear the fight follow it there.
map: doorway.obj

factions:
  guards: {hostile: [players]}

layers:
  fighting:
    reach: 70
    half_life: 5
    sources: {from: hits, faction: guards, strength: 0.1}

archetypes:
  sentry: {faction: guards, brain: melee, hp: 1000}
  reserve: {faction: guards, brain: reserve}

brains:
  reserve:
    aggro: 10
    states:
      idle:
        do: {move_to: home}
        transitions: [{when: influence(fighting) > 0.3, to: run}]
      run:
        do: {follow_gradient: fighting}
        transitions: [{when: in_combat, to: fight}, {when: done or failed, after: 5, to: idle}]
      fight:
        do: fight
        transitions: [{when: not in_combat, to: idle}]

spawns:
  - {archetype: sentry, key: sentry, at: [-20, 0, 12]}
  - {archetype: reserve, count: 3, at: [-20, 0, -12], radius: 2}
