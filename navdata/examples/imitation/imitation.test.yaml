world: world.yaml

scenarios:
  both stroll, and eat when they have grown hungry:
    expect:
      - {at: 1, faction: village, state: stroll}
      - {after: 9, by: 14, faction: village, state: eat}

  both fight while they are well, and run when they are not:
    inputs:
      - {at: 0, setActor: {key: p1, position: [0, 0, 5]}}
      - {at: 2, damage: {target: teacher, amount: 85}}
      - {at: 2, damage: {target: pupil, amount: 85}}
    expect:
      - {at: 1, faction: village, state: fight}
      - {at: 2.5, faction: village, state: run}
