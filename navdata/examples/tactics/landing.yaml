# Marines cross a beach under two bunkers. They go behind the wrecks, since fire costs them more
# than distance does.
map: beach.obj

factions:
  defenders: {hostile: [marines]}
  marines: {}

layers:
  fire:
    sources: {from: fire, archetype: bunker, reach: 58, falloff: constant}

skills:
  burst: {turn_rate: 720, cooldown: 0.5, reach: 1000, damage: "random_between(2, 8)"}

archetypes:
  bunker:
    faction: defenders
    brain: ranged
    speed: 0
    radius: 1.5
    skills: burst
    vars: {aggro_radius: 55, attack_range: 55, keep_distance: 0}
    senses: {fov: 360}
    combat: {no_path_time: 60, linger: 60}
  marine: {faction: marines, brain: marine, speed: 5, hp: 400, avoid: {fire: 20}}

brains:
  marine:
    states:
      wade: {transitions: [{after: 1, to: cross}]}
      cross:
        do: {move_to: {to: [-18, 0, 45], distance: 3}}
        transitions: [{when: done, to: ashore}]
      ashore: {}

spawns:
  - {archetype: bunker, at: [-15, 0, 28], yaw: 180}
  - {archetype: bunker, at: [15, 0, 28], yaw: 180}
  - {archetype: marine, count: 8, at: [-5, 0, -30], radius: 9}
