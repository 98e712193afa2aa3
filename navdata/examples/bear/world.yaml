map: ../field.obj
include: [bestiary.yaml]
spawns:
  - {archetype: bear, key: tom, at: [0, 0, 0], respawn: 60}
