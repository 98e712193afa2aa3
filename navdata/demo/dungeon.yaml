# The demo's dungeon, of which a game can make many copies:
#   throng ctl '{"instance": "run-1", "createInstance": {"world": "dungeon"}}'
version: 1

map:
  generate: {kind: town, size: 96, seed: 3}

# With no player inside, all sleep and the instance is idle.
activity: {}

factions:
  undead: {hostile: [players]}

archetypes:
  rat: {brain: critter, radius: 0.2}
  ghoul: {brain: melee, faction: undead, vars: {roam_radius: 8}}
  bowman: {brain: ranged, faction: undead}
  lich: {brain: melee, faction: undead, hp: 2000}

spawns:
  - {archetype: rat, count: 15, respawn: 60}
  - {archetype: ghoul, count: 24, respawn: 300}
  - {archetype: bowman, count: 10, respawn: 300}
  - {archetype: lich, key: lich}
