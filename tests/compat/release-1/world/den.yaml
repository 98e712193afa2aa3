map: level.obj
activity: {}
archetypes: {cub: {brain: roamer}}
spawns: [{archetype: cub, key: cub}]
