# A wedge patrols through a doorway. When its captain dies another leads, until he is back.
map: doorway.obj

factions:
  watch: {hostile: [players]}

squads:
  wedge: {formation: wedge, spacing: 2, vars: {pause: 3}}

archetypes:
  soldier: {faction: watch, brain: melee, speed: 4}

spawns:
  - archetype: soldier
    key: captain
    at: [0, 0, -25]
    yaw: 0
    respawn: 15
    squad: wedge
    role: leader
    route: [[0, 0, 30], [0, 0, -30]]
  - {archetype: soldier, count: 6, at: [0, 0, -30], radius: 4, respawn: 15, squad: wedge}
