# The brains, skills and effects that every world has. A world's own of the same name replaces one.
brains:
  # Stands, and obeys orders.
  idle:
    states:
      idle:
        do: stand

  # Strolls about within roam_radius of its home.
  roamer:
    vars: {roam_radius: 10}
    states:
      roam:
        do: {wander: {radius: roam_radius}}

  # Strolls, and runs from whoever hurts it, and from enemies within flee_radius.
  critter:
    vars: {roam_radius: 10, flee_radius: 5}
    states:
      roam:
        do: {wander: {radius: roam_radius}}
        transitions:
          - {when: event.hit or (enemy.visible and enemy.distance < flee_radius), to: flee}
      flee:
        do: {flee: {distance: flee_radius + 10}}
        transitions: [{when: done or failed, after: 0.5, to: roam}]

  # Attacks enemies within aggro_radius, and whoever hurts it. Until then it follows its owner, roams
  # or stands. Once in a fight, below flee_below_pct per cent of its health, it flees for flee_time.
  melee:
    vars: &fighter_vars {aggro_radius: 15, roam_radius: 0, flee_below_pct: 0, flee_time: 4, has_fled: false}
    aggro: aggro_radius
    skills: strike
    states: &fighter_states
      calm:
        enter: {set: {has_fled: false}}
        transitions: [{when: in_combat, to: fight}]
        states:
          idle:
            do: stand
            transitions:
              - {when: in_combat, to: fight}
              - {when: owner, to: follow}
              - {when: roam_radius > 0, to: roam}
          roam:
            do: {wander: {radius: roam_radius}}
          follow:
            do: {chase: {target: owner, distance: 2}}
      fight: &fight
        do: fight
        transitions:
          - {when: not in_combat, to: calm}
          - {when: hp_pct < flee_below_pct and not has_fled, to: flee}
      flee: &flee
        enter: {set: {has_fled: true}}
        do: {flee: {distance: 1000}}
        transitions: [{when: done or failed or state_time >= flee_time, to: fight}]

  # The same from up to attack_range away. It backs off from one who is nearer than keep_distance.
  ranged:
    vars: {<<: *fighter_vars, aggro_radius: 20, attack_range: 15, keep_distance: 6}
    aggro: aggro_radius
    range: attack_range
    keep_distance: keep_distance
    skills: shot
    states: *fighter_states

  # Walks its spawn's route at `pace`, and fights as melee does. It evades to where it was pulled.
  patroller:
    vars: {aggro_radius: 15, flee_below_pct: 0, flee_time: 4, has_fled: false, pace: 2, pause: 1, stop: 0}
    aggro: aggro_radius
    skills: strike
    states:
      calm:
        enter: {set: {has_fled: false}}
        transitions: [{when: in_combat, to: fight}, {when: on_duty, to: escort}]
        states:
          patrol:
            do: {move_to: {to: route(stop), speed: pace}}
            transitions: [{when: done or failed, to: rest}]
          rest:
            enter: {add: {stop: 1}}
            transitions: [{after: pause, to: patrol}]
      escort:
        transitions: [{when: in_combat, to: fight}, {when: not on_duty, to: calm}]
      fight: *fight
      flee: *flee

  # For a squad. It marches along its members' route, or roams within roam_radius of where it began.
  # With neither, its leader does as its own brain likes, and the others follow.
  squad:
    vars: {roam_radius: 0, pace: 2, pause: 1, stop: 0}
    states:
      idle:
        transitions: [{when: has_route, to: patrol}, {when: roam_radius > 0, to: roam}]
      roam:
        do: {wander: {radius: roam_radius, speed: pace, pause: pause}}
      patrol:
        do: {move_to: {to: route(stop), speed: pace}}
        transitions: [{when: done or failed, to: rest}]
      rest:
        enter: {add: {stop: 1}}
        do: {wait: pause}
        transitions: [{when: done, to: idle}]

skills:
  strike: {mobile: true, windup: 0.3, recovery: 0.2, cooldown: 1.5, damage: stat.power, silenceable: false}
  shot: {turn_rate: 720, recovery: 0.2, cooldown: 2, reach: 1000, damage: stat.power, silenceable: false}

effects:
  taunt: {control: taunt, duration: 3, per_source: true}
  fixate: {control: fixate, duration: 5, per_source: true}
  stagger: {control: stun, duration: 0.6}
  stun: {control: stun, duration: 2}
  root: {control: root, duration: 4}
  silence: {control: silence, duration: 4}
  fear: {control: fear, duration: 4}
  slow: {multiply: {speed: 0.5}, duration: 6}
