# The demo: 10,000 NPCs in a valley with a village at (-90, 0, 0) and a fort at (90, 0, 0).
version: 1
seed: 1

map:
  generate: {kind: valley, size: 640, seed: 1}

instances:
  dungeon: dungeon.yaml

areas:
  marsh: {cost: 4, volumes: [{at: [-10, -20, -40], radius: 22, height: 60}]}

links:
  - {kind: ladder, from: [89, 0, 0], to: [91, 4, 0]}

doors:
  west-gate: {at: [66, 0, 0], size: [0.4, 4, 5], open: true}
  east-gate: {at: [114, 0, 0], size: [0.4, 4, 5], open: true}

factions:
  players: {}
  village: {hostile: [wolves]}
  garrison: {hostile: [wolves, raiders]}
  raiders: {hostile: [garrison]}
  wolves: {hostile: [players, herds]}
  herds: {hostile: [wolves, players]}

# `throng watch --layer front` draws the line where the two armies meet.
layers:
  defence: {reach: 30, momentum: 0.5, sources: {faction: garrison, strength: hp_pct / 100}}
  siege: {reach: 30, momentum: 0.5, sources: {faction: raiders, strength: hp_pct / 100}}
  slaughter: {reach: 60, half_life: 15, sources: {from: deaths, faction: [garrison, raiders]}}
  control: defence - siege
  tension: defence + siege
  front: tension - abs(control)

squads:
  pack: {formation: wedge, spacing: 2.5, vars: {roam_radius: 70, pace: 2.5, pause: 4}}
  patrol: {formation: column}
  warband: {brain: warband, formation: wedge}
  company: {brain: company, formation: line, spacing: 1.5}

archetypes:
  rabbit: {brain: roamer, radius: 0.2, speed: 2.5, hp: 5, vars: {roam_radius: 12}}
  sheep: {brain: roamer, speed: 1, hp: 20, vars: {roam_radius: 20}}
  deer:
    faction: herds
    brain: grazer
    speed: 6
    acceleration: 10
    hp: 40
    senses: {sight: 16, fov: 300, hearing: 6, reaction: 0.2}
  wolf:
    faction: wolves
    brain: hunter
    speed: 5
    acceleration: 12
    hp: 80
    senses: {sight: 22, fov: 220, hearing: 10, reaction: 0.3}
    leash: 45
  troll:
    brain: roamer
    radius: 1.2
    speed: 2
    acceleration: 3
    hp: 900
    vars: {roam_radius: 40}
    costs: {marsh: 1, ladder: banned}
  villager: {faction: village, brain: villager, speed: 2.5, hp: 50, senses: {sight: 12}}
  guard: {faction: garrison, brain: guard, speed: 4, hp: 200, leash: 30}
  warg: {faction: wolves, brain: melee, speed: 6, acceleration: 12, hp: 120, leash: 40}
  soldier: {faction: garrison, brain: melee, speed: 4, hp: 150, leash: 45, corpse: 5}
  raider: {extends: soldier, faction: raiders}
  archer:
    faction: garrison
    brain: wall_archer
    speed: 4
    hp: 80
    stats: {power: 6}
  adventurer: {faction: players, brain: adventurer, speed: 5.5, simulated_player: true}

brains:
  grazer:
    initial: graze
    states:
      graze:
        do: {wander: {radius: 25, speed: 1.2, pause: 5}}
        transitions:
          - {when: enemy, to: bolt}
      bolt:
        do: {flee: {from: enemy, distance: 20}}
        transitions:
          - {when: done, after: 1, to: graze}

  hunter:
    initial: prowl
    states:
      prowl:
        do: {wander: {radius: 30, speed: 2}}
        transitions:
          # A wolf is bolder with its pack about it, and keeps clear of the garrison.
          - when: enemy and influence(garrison) < 1
            after: 4
            to: {hunt: influence(wolves), prowl: 1}
      hunt:
        do: {chase: {target: enemy}}
        transitions:
          - {when: failed or influence(garrison) >= 1, to: prowl}
          - {after: 10, to: prowl}

  villager:
    initial: calm
    states:
      calm:
        initial: stroll
        transitions:
          - {when: enemy, to: run}
        states:
          stroll:
            do: {wander: {radius: 20, speed: 1.2}}
            transitions:
              - {after: 30, to: {stroll_home: 9, fetch_water: 1}}
          stroll_home:
            do: {move_to: {to: home, speed: 1.2}}
            transitions:
              - {when: done or failed, to: stroll}
          fetch_water:
            do: {move_to: {to: [-90, 0, 5], distance: 3, speed: 1.6}}
            transitions:
              - {when: done or failed, to: stroll_home}
      run:
        do: {flee: {from: enemy, distance: 15}}
        transitions:
          - {when: done, after: 2, to: calm}

  guard:
    initial: watch
    states:
      watch:
        do: {wander: {radius: 5, speed: 1.2, pause: 8}}
        transitions:
          - {when: enemy.distance < 20, to: drive_off}
      drive_off:
        do: {chase: {target: enemy}}
        transitions:
          - {when: failed, to: return}
      return:
        do: {move_to: {to: home}}
        transitions:
          - {when: done or failed, to: watch}

  wall_archer:
    aggro: 25
    range: 25
    skills: shot
    states:
      climb:
        do: {take_position: {from: ground, around: home, radius: 14, score: height_advantage(spot)}}
        transitions: [{when: in_combat, to: shoot}]
      shoot:
        do: {casting: stand}
        transitions: [{when: not in_combat, to: climb}]

  # Musters in its camp, marches on the fort, and falls back when it has lost half of its health.
  warband:
    states:
      muster:
        do: {retreat: {to: home}}
        transitions: [{when: hp_pct > 90, after: 5, to: advance}, {after: 60, to: advance}]
      advance:
        do: {move_to: {to: [80, 0, 0], distance: 4}}
        transitions: [{when: in_combat, to: storm}, {when: done or failed, after: 10, to: muster}]
      storm:
        do: [{succeed: {flank: {seconds: 4}}}, {focus_fire: {target: weakest}}]
        transitions: [{when: hp_pct < 50, after: 5, to: muster}, {when: not in_combat, to: advance}]

  # Holds its ground, and sallies to where men are dying while the garrison is strong about it.
  company:
    vars: {goal: nowhere}
    states:
      hold:
        do: {move_to: home}
        transitions: [{when: influence(slaughter) > 0.3 and influence(control) > 0, after: 3, to: sally}]
      sally:
        enter: {set: {goal: "peak(slaughter, 60)"}}
        do: {reinforce: goal}
        transitions: [{when: not in_combat, after: 20, to: hold}]

  adventurer:
    initial: explore
    states:
      explore:
        do: {wander: {radius: 120, pause: 1}}
        transitions:
          - {after: 25, to: {to_village: 1, to_fort: 1, explore: 1}}
          - {after: 60, to: to_fort}
      to_village:
        do: {move_to: {to: [-90, 0, -6], distance: 4}}
        transitions:
          - {when: done or failed, to: explore}
      to_fort:
        do: {move_to: {to: [104, 4, 0], distance: 4}}
        transitions:
          - {when: done or failed, to: explore}

spawns:
  - {archetype: rabbit, count: 4340, respawn: 30}
  - {archetype: deer, count: 1300, at: [-150, 10, 190], radius: 125, respawn: 60}
  - {archetype: deer, count: 1300, at: [140, 10, -190], radius: 125, respawn: 60}
  - {archetype: sheep, count: 1000, at: [-190, 10, -150], radius: 110, respawn: 60}
  - {archetype: sheep, count: 800, at: [190, 10, 170], radius: 110, respawn: 60}
  - {archetype: wolf, count: 120, at: [-30, 10, 130], radius: 70, respawn: 90}
  - {archetype: wolf, count: 120, at: [50, 10, -100], radius: 65, respawn: 90}
  - {archetype: troll, count: 19, respawn: 300}
  - {archetype: troll, key: old-moss, at: [0, 0, 40], respawn: 300}
  - {archetype: villager, count: 680, at: [-90, 0, 0], radius: 62, respawn: 120}
  - {archetype: guard, count: 60, at: [88, 0, 0], radius: 17, respawn: 120}
  - {archetype: guard, count: 40, at: [102, 4, 0], radius: 11, respawn: 120}
  - {archetype: guard, count: 60, at: [70, 0, -45], radius: 18, respawn: 120}
  - {archetype: adventurer, count: 24, at: [0, 0, 0], radius: 60}
  - {archetype: warg, count: 6, squad: pack/1, at: [-60, 10, 110], radius: 5, respawn: 90}
  - {archetype: warg, count: 6, squad: pack/2, at: [20, 10, 150], radius: 5, respawn: 90}
  - {archetype: warg, count: 6, squad: pack/3, at: [-20, 10, -120], radius: 5, respawn: 90}
  - {archetype: warg, count: 6, squad: pack/4, at: [130, 10, -110], radius: 5, respawn: 90}
  - archetype: soldier
    count: 6
    squad: patrol/walls
    at: [125, 0, 35]
    radius: 3
    respawn: 60
    route: [[125, 0, 35], [125, 0, -35], [55, 0, -35], [55, 0, 35]]
  - archetype: soldier
    count: 6
    squad: patrol/village
    at: [-60, 0, 0]
    radius: 3
    respawn: 60
    route: [[-55, 0, 0], [-90, 0, 35], [-125, 0, 0], [-90, 0, -35]]
  - {archetype: archer, count: 12, at: [98, 4, 0], radius: 6, respawn: 60}
  - {archetype: soldier, count: 10, squad: company/1, at: [52, 0, -12], radius: 3, yaw: -90, respawn: 40}
  - {archetype: soldier, count: 10, squad: company/2, at: [52, 0, 12], radius: 3, yaw: -90, respawn: 40}
  - {archetype: soldier, count: 10, squad: company/3, at: [58, 0, 0], radius: 3, yaw: -90, respawn: 40}
  - {archetype: soldier, count: 10, squad: company/4, at: [74, 0, 0], radius: 3, yaw: -90, respawn: 40}
  - {archetype: raider, count: 12, squad: warband/1, at: [-15, 5, -5], radius: 5, respawn: 20}
  - {archetype: raider, count: 12, squad: warband/2, at: [-15, 5, 20], radius: 5, respawn: 20}
  - {archetype: raider, count: 12, squad: warband/3, at: [0, 5, 8], radius: 5, respawn: 20}
  - {archetype: raider, count: 12, squad: warband/4, at: [5, 5, 35], radius: 5, respawn: 20}
  - {archetype: raider, count: 12, squad: warband/5, at: [10, 5, -12], radius: 5, respawn: 20}
  - {archetype: raider, count: 12, squad: warband/6, at: [-5, 5, 55], radius: 5, respawn: 20}
