# Every motion, each at a station of its own, 40 m from the next. docs/motion.md shows their tracks.
map: arena.obj
include: [brains.yaml, footwork.yaml]

factions:
  movers: {hostile: [dummies]}
  dummies: {}

archetypes:
  mover: {faction: movers, speed: 6, acceleration: 20, senses: {sight: 19}}
  dummy: {faction: dummies, hp: 1000}
  post: {extends: dummy, speed: 0, radius: 0.1}
  stroller: {extends: dummy, brain: stroll}
  charger: {extends: dummy, brain: charge, speed: 4}

  direct: {extends: mover, brain: direct}
  blend: {extends: mover, brain: blend}
  tightening: {extends: mover, brain: tightening}
  turn: {extends: mover, brain: turn}
  ease: {extends: mover, brain: ease}
  axes: {extends: mover, brain: axes}
  lead: {extends: mover, brain: lead}
  noise: {extends: mover, brain: noise}
  slow: {extends: mover, brain: slow}
  swerve: {extends: mover, brain: swerve}
  flee: {extends: mover, brain: flee}
  elude: {extends: mover, brain: elude}
  orbit: {extends: mover, brain: orbit}
  ellipse: {extends: mover, brain: ellipse}
  moving_orbit: {extends: mover, brain: moving_orbit}
  lissajous: {extends: mover, brain: lissajous}
  glide: {extends: mover, brain: glide}
  patrol: {extends: mover, brain: patrol}
  root_motion: {extends: mover, brain: root_motion}
  dash: {extends: mover, brain: dash}
  leap: {extends: mover, brain: leap}
  leap_angle: {extends: mover, brain: leap_angle}
  wander: {extends: mover, brain: wander}
  drift: {extends: mover, brain: drift}
  amble: {extends: mover, brain: amble}
  blended: {extends: mover, brain: blended}
  prioritised: {extends: mover, brain: prioritised}
  missile: {extends: mover, brain: missile}
  ricochet: {extends: mover, brain: ricochet}
  arrow: {extends: mover, brain: arrow}
  billiards: {extends: mover, brain: billiards}
  knockback: {extends: mover, brain: knockback}
  shover: {extends: mover, brain: shove}
  swoop: {extends: mover, brain: swoop, body: flyer}

  missile-shot: {body: projectile, speed: 9, brain: homing}
  ricochet-shot: {body: projectile, speed: 20, projectile: {on_wall: bounce, max_bounces: 3}}
  arrow-shot: {body: projectile, speed: 13, physics: {gravity: 1}}
  puck: {body: prop, faction: movers, radius: 0.5, physics: {friction: 0.2, restitution: 0.9}}
  sled: {body: prop, physics: {friction: 0.4}}
  ball: {body: projectile, speed: 1.5, physics: {gravity: 1, restitution: 0.75}, projectile: {on_wall: bounce}}

spawns:
  - {archetype: direct, key: direct, at: [-160, 0, -160], yaw: 0}
  - {archetype: post, key: direct-post, at: [-148, 0, -162], yaw: 0}
  - {archetype: blend, key: blend, at: [-120, 0, -160], yaw: 0}
  - {archetype: post, key: blend-post, at: [-114, 0, -162], yaw: 0}
  - {archetype: tightening, key: tightening, at: [-80, 0, -160], yaw: 0}
  - {archetype: post, key: tightening-post, at: [-74, 0, -162], yaw: 0}
  - {archetype: turn, key: turn, at: [-40, 0, -160], yaw: 0}
  - {archetype: post, key: turn-post, at: [-34, 0, -162], yaw: 0}
  - {archetype: ease, key: ease, at: [0, 0, -160], yaw: 0}
  - {archetype: post, key: ease-post, at: [12, 0, -162], yaw: 0}
  - {archetype: axes, key: axes, at: [40, 0, -160], yaw: 0}
  - {archetype: post, key: axes-post, at: [48, 0, -157], yaw: 0}
  - {archetype: lead, key: lead, at: [80, 0, -160], yaw: 0}
  - {archetype: stroller, key: lead-dummy, at: [94, 0, -162], yaw: 0}
  - {archetype: noise, key: noise, at: [120, 0, -160], yaw: 0}
  - {archetype: post, key: noise-post, at: [132, 0, -162], yaw: 0}
  - {archetype: slow, key: slow, at: [160, 0, -160], yaw: 0}
  - {archetype: post, key: slow-post, at: [172, 0, -162], yaw: 0}
  - {archetype: swerve, key: swerve, at: [-160, 0, -120], yaw: 0}
  - {archetype: post, key: swerve-post, at: [-148, 0, -122], yaw: 0}
  - {archetype: flee, key: flee, at: [-120, 0, -120], yaw: 0}
  - {archetype: post, key: flee-post, at: [-123, 0, -121], yaw: 0}
  - {archetype: elude, key: elude, at: [-80, 0, -120], yaw: 0}
  - {archetype: charger, key: elude-dummy, at: [-91, 0, -120.5], yaw: 0}
  - {archetype: orbit, key: orbit-1, at: [-35, 0, -120], yaw: 0}
  - {archetype: orbit, key: orbit-2, at: [-35.3, 0, -118.8], yaw: 0}
  - {archetype: orbit, key: orbit-3, at: [-36.2, 0, -117.6], yaw: 0}
  - {archetype: orbit, key: orbit-4, at: [-37.7, 0, -116.4], yaw: 0}
  - {archetype: post, key: orbit-post, at: [-40, 0, -120], yaw: 0}
  - {archetype: ellipse, key: ellipse, at: [0, 0, -120], yaw: 0}
  - {archetype: post, key: ellipse-post, at: [-3, 0, -120], yaw: 0}
  - {archetype: moving_orbit, key: moving_orbit, at: [40, 0, -120], yaw: 0}
  - {archetype: stroller, key: moving_orbit-dummy, at: [37, 0, -120], yaw: 0}
  - {archetype: lissajous, key: lissajous, at: [80, 0, -120], yaw: 0}
  - {archetype: glide, key: glide, at: [120, 0, -120], yaw: 0}
  - {archetype: patrol, key: patrol, at: [160, 0, -120], yaw: 0}
  - {archetype: root_motion, key: root_motion, at: [-160, 0, -80], yaw: 0}
  - {archetype: dash, key: dash, at: [-120, 0, -80], yaw: 0}
  - {archetype: post, key: dash-post, at: [-112, 0, -82], yaw: 0}
  - {archetype: leap, key: leap, at: [-80, 0, -80], yaw: 0}
  - {archetype: post, key: leap-post, at: [-68, 0, -80], yaw: 0}
  - {archetype: leap_angle, key: leap_angle, at: [-40, 0, -80], yaw: 0}
  - {archetype: wander, key: wander, at: [0, 0, -80], yaw: 0}
  - {archetype: drift, key: drift, at: [40, 0, -80], yaw: 0}
  - {archetype: amble, key: amble, at: [80, 0, -80], yaw: 0}
  - {archetype: blended, key: blended, at: [120, 0, -80], yaw: 0}
  - {archetype: post, key: blended-post, at: [130, 0, -79.2], yaw: 0}
  - {archetype: prioritised, key: prioritised, at: [160, 0, -80], yaw: 0}
  - {archetype: post, key: prioritised-post, at: [170, 0, -79.2], yaw: 0}
  - {archetype: missile, key: missile, at: [-160, 0, -40], yaw: 0}
  - {archetype: post, key: missile-post, at: [-148, 0, -42], yaw: 0}
  - {archetype: arrow, key: arrow, at: [-120, 0, -40], yaw: 0}
  - {archetype: post, key: arrow-post, at: [-105, 0, -40], yaw: 0}
  - {archetype: billiards, key: billiards, at: [-80, 0, -40], yaw: 0}
  - {archetype: puck, key: billiards-1, at: [-78, 0, -40], yaw: 0}
  - {archetype: puck, key: billiards-2, at: [-72, 0, -39.5], yaw: 0}
  - {archetype: knockback, key: knockback, at: [-40, 0, -40], yaw: 0}
  - {archetype: dummy, key: knockback-dummy, at: [-38.5, 0, -40], yaw: 0}
  - {archetype: ricochet, key: ricochet, at: [-168, 0, 170], yaw: 0}
  - {archetype: shover, key: ledge, at: [-123, 3, 170], yaw: 0}
  - {archetype: dummy, key: ledge-dummy, at: [-121.5, 3, 170], yaw: 0}
  - {archetype: sled, key: slope, at: [-89, 5.3, 170], yaw: 0}
  - {archetype: swoop, key: swoop, at: [-48, 1, 170], yaw: 0}
  - {archetype: ball, key: ball, at: [0, 4, 170], yaw: 90}
