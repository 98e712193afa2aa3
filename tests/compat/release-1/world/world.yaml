# It takes names that a later release might want for its own: those of its signal, its message, its
# stat, its formation and its variable, and the texts that it emits. They must keep their meaning.
version: 1
seed: 7
map: level.nav
include: [herald.xml]
skills: skills.csv
instances: {den: den.yaml}
activity: {}

factions: {wild: {hostile: [players]}}
signals: [healed]
stats: {armor: 100}
formations: {box: [[-2, -2], [2, -2]]}
squads: {flock: {formation: box}}
layers: {graves: {half_life: 30, sources: {from: deaths}}}
doors: {gate: {at: [0, 0, 15], size: [3, 3, 1], open: true}}

archetypes:
  wolf: {faction: wild, brain: melee, hp: 100, leash: 30, skills: [bite], vars: {aggro_radius: 6}}
  sheep: {brain: roamer, vars: {roam_radius: 3}}
  crier: {brain: crier}
  herald: {brain: Herald}

brains:
  crier:
    vars: {level: 3}
    states:
      calm:
        transitions:
          - {on: healed, do: [{emit: state}, {emit: quest.done}, {send: {message: ally_died, range: 9}}]}
          - {on: ally_died, do: {emit: {event: mourn, value: level}}}

spawns:
  - {archetype: wolf, key: rex, at: [0, 0, 0]}
  - {archetype: crier, key: tom, at: [-15, 0, -15]}
  - {archetype: crier, key: pat, at: [-12, 0, -15]}
  - {archetype: herald, key: hal, at: [15, 0, -15]}
  - {archetype: sheep, count: 3, squad: flock, at: [-12, 0, 12], radius: 2}
