# A brain for each motion. Most act on the nearest dummy, which is their `enemy`.
brains:
  # Closing in. Each sets off facing +Z, so a law that cannot turn at once shows its curve.
  direct: {states: {go: {do: [{seek: enemy}, stand]}}}
  blend: {states: {go: {do: [{seek: {by: blend, lag: 0.8}}, stand]}}}
  tightening: {states: {go: {do: [{seek: {by: blend, lag: 0.8, near_lag: 0.02, near: 10}}, stand]}}}
  turn: {states: {go: {do: [{seek: {by: turn, turn_rate: 130}}, stand]}}}
  ease: {states: {go: {do: [{seek: {by: ease, half_life: 1}}, stand]}}}
  axes: {tree: {forever: {seek: {by: axes, acceleration: 4}}}}
  lead: {states: {go: {do: [{wait: 0.5}, {seek: {lead: 5}}, stand]}}}
  noise: {states: {go: {do: [{seek: {by: turn, turn_rate: 240, noise: 6, lock_on: 15, speed: 3}}, stand]}}}
  slow: {states: {go: {do: [{seek: {slow_within: 6}}, stand]}}}
  swerve: {tree: {seek: {swerve_within: 6, speed: 2}}}
  flee: {states: {go: {do: [{flee: {distance: 12}}, stand]}}}
  elude: {states: {go: {do: [{wait: 0.5}, {elude: {distance: 12, lead: 5}}, stand]}}}

  # Shapes.
  orbit: {tree: {orbit: {radius: 5, speed: 0.4, face: centre}}}
  ellipse: {tree: {orbit: {radius: 8, cross_radius: 3, yaw: 45}}}
  moving_orbit: {tree: {orbit: {radius: 3, speed: 3}}}
  lissajous:
    tree: {follow_curve: {offset: ["6 * sin(36 * t)", 0, "4 * sin(54 * t)"]}}
  glide:
    states: {go: {do: {glide: {to: "home + [16, 0, 0]", seconds: 6, weave: 1.5, waves: 3}}}}
  patrol:
    tree:
      patrol:
        mode: back_and_forth
        pause: 0.5
        stops:
          - home + [8, 0, 0]
          - {at: "home + [8, 0, 8]", do: {emit: all_is_well}, pause: 2}
          - home + [0, 0, 5]
  root_motion:
    states: {go: {do: {root_motion: {keys: spin_attack.yaml}}}}
  dash: {states: {go: {do: {dash: {windup: 1, damage: 25}}}}}
  leap: {states: {go: {do: {leap: {height: 3}}}}}
  leap_angle: {states: {go: {do: {leap: {to: "home + [10, 0, 0]", angle: 30}}}}}

  # Wandering, and motions together.
  wander: {tree: {wander: {radius: 8, pause: 0.2}}}
  drift: {tree: {drift: {radius: 8, speed: 3}}}
  amble: {tree: {amble: {radius: 8, speed: 3}}}
  blended:
    states:
      go:
        do:
          blend:
            - {weight: 1, seek: {to: "home + [20, 0, 0]"}}
            - {weight: 2, avoid: {distance: 5}}
  prioritised:
    states:
      go:
        do:
          prioritise:
            - avoid: {distance: 5}
            - seek: {to: "home + [20, 0, 0]"}
  swoop: {states: {go: {do: {move_to: "home + [16, 0, 0]"}}}}

  # Footwork. The archetype says which moves, so one brain does for all.
  fence: {tree: {footwork: enemy}}

  # Physics.
  homing: {tree: {seek: {target: quarry, by: turn, turn_rate: 120}}}
  missile: {states: {go: {enter: {shoot: {projectile: missile-shot, turn: 100}}}}}
  ricochet: {states: {go: {enter: {shoot: {projectile: ricochet-shot, to: "home + [2, 0.9, 3]"}}}}}
  arrow: {states: {go: {enter: {shoot: arrow-shot}}}}
  billiards: {states: {go: {enter: {push: {target: "nearest(allies(3))", impulse: 500}}}}}
  knockback: {states: {go: {enter: {push: {impulse: 550, angle: 45}}}}}
  shove: {states: {go: {enter: {push: {impulse: 550}}}}}

  stroll: {states: {go: {do: {move_to: {to: "home + [0, 0, 14]", speed: 2}}}}}
  charge: {states: {go: {do: {move_to: {to: "home + [14, 0, 0]", speed: 4}}}}}
