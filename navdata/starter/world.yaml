# yaml-language-server: $schema=world.schema.json
# That line gives an editor with YAML support completion and help for every key.
# `throng describe reference` lists the actions, and the words that conditions can use.
# Units are metres, seconds and degrees. A point is [x, y, z], and Y is up.

version: 1
seed: 1                       # The same seed and inputs always give the same run.

map:                          # For a level of your own, write `map: level.obj` or `map: level.glb`.
  generate: {kind: town, size: 100}

factions:                     # Whom each one takes for an enemy. `players` always exists.
  town: {hostile: [wild]}
  wild: {hostile: [players]}

archetypes:                   # The kinds of NPC.
  rabbit:
    brain: roamer             # A stock brain, which its `vars` tune.
    vars: {roam_radius: 8}
    radius: 0.2
  wolf:
    faction: wild
    brain: wolf
    speed: 5
    hp: 80
    senses: {sight: 15, fov: 220, hearing: 6}
    leash: 25                 # It chases no farther than this from home.
  old_wolf:
    extends: wolf             # All that a wolf has, but for what follows.
    speed: 4
    hp: 200
  guard:
    faction: town
    brain: guard
    hp: 300
    senses: {sight: 12}

brains:
  # A state machine. It is in one state at a time, and takes the first transition that holds.
  wolf:
    initial: prowl
    states:
      prowl:
        do: {wander: {radius: 6, speed: 1.5}}
        transitions:
          - when: enemy and hp_pct < 30
            to: run
          - when: enemy.distance < 10
            to: {fight: 80, run: 20}      # By chance, with these weights.
      fight:
        enter: {emit: growl}              # An event for your game.
        do: {attack: {target: enemy, damage: 10}}
        transitions:
          - {when: hp_pct < 30, to: run}
          - {when: done or failed, to: prowl}
      run:
        do: {flee: {from: enemy, distance: 15}}
        transitions:
          - {when: done or failed, after: 2, to: prowl}

  # A behaviour tree. This selector runs the first child that can run, and looks again every tick.
  guard:
    tree:
      reactive_selector:
        - name: defend                    # What its state is called meanwhile.
          if: enemy
          sequence:
            - emit: {event: say, text: "To arms!"}
            - attack: {target: enemy, damage: 20}
        - name: patrol
          wander: {radius: 5, speed: 1.2, pause: 4}

spawns:
  - {archetype: rabbit, count: 40, respawn: 30}               # All over the map.
  - {archetype: wolf, count: 3, at: [25, 0, 25], radius: 6, respawn: 60}
  - {archetype: old_wolf, key: greymane, at: [-25, 0, 25]}    # Commands and tests can use a key.
  - {archetype: guard, key: captain, at: [0, 0, -25]}
