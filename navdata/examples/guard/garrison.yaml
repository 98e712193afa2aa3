factions:
  watch: {hostile: [players]}

archetypes:
  guard:
    faction: watch
    brain: guard
    speed: 4
    senses: {sight: 20, fov: 160, hearing: 5, reaction: 0.2}
    vars: {beat: 30}

spawns:
  - {archetype: guard, key: guard, at: [50, 0, 36], yaw: 270}
