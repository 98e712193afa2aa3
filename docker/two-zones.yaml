# The world of the compose file's cluster: a town cut in two, whose people stroll over the border.
map: {generate: {kind: town, size: 256}}

zones: {grid: [2, 1]}

archetypes:
  citizen: {brain: roamer, vars: {roam_radius: 40}}

spawns:
  - {archetype: citizen, count: 2000}
