# Scenarios for `throng test`. Each starts the world afresh, plays the game's part with `inputs`,
# and checks what follows. Times are in seconds.
world: world.yaml

scenarios:
  wolves prowl while no player is about:
    duration: 5
    expect:
      - {always: {archetype: wolf, state: prowl}}

  a wounded wolf runs from a player:
    inputs:
      - {at: 0, setActor: {key: hero, position: [-25, 0, 23]}}
      - {at: 0, damage: {source: hero, target: greymane, amount: 150}}
    expect:
      - {by: 3, npc: greymane, state: run}
      - {by: 10, npc: greymane, from: hero, distance: {min: 10}}

  the captain raises the alarm and strikes a stray wolf:
    inputs:
      - {at: 1, spawn: {key: stray, archetype: wolf, position: [0, 0, -23]}}
    expect:
      - {by: 3, npc: captain, state: defend, target: stray}
      - {by: 3, event: {kind: emitted, key: captain, name: say}}
      - {by: 5, npc: stray, hp: {max: 60}}
