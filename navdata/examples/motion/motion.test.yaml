world: world.yaml

scenarios:
  every law of closing in arrives, but for those that are meant to circle:
    duration: 15
    expect:
      - {by: 2.5, npc: direct, near: direct-post}
      - {by: 4, npc: tightening, near: tightening-post}
      - {by: 4, npc: turn, near: turn-post}
      - {by: 7, npc: ease, near: ease-post}
      - {by: 9, npc: noise, near: noise-post}
      - {by: 5, npc: slow, near: slow-post}
      - {by: 4, npc: lead, near: lead-dummy}
      - {by: 15, npc: axes, near: axes-post, within: 1.5}
      - {never: {npc: blend, near: blend-post, within: 2}}
      - {always: {npc: swerve, from: swerve-post, distance: {min: 2.8, max: 3.5}}, after: 8}
      - {npc: flee, from: flee-post, distance: {min: 12}}
      - {never: {npc: elude, near: elude-dummy, within: 3}}

  shapes keep to their lines:
    duration: 20
    expect:
      - {always: {archetype: orbit, from: orbit-post, distance: {min: 4.95, max: 5.05}}, after: 10}
      - {always: {npc: moving_orbit, from: moving_orbit-dummy, distance: {min: 2.9, max: 3.1}}, after: 1}
      - {always: {npc: ellipse, from: ellipse-post, distance: {min: 2.95, max: 8.05}}, after: 1}
      - {at: 10, npc: lissajous, that: home_distance < 0.1}
      - {at: 6, npc: glide, that: abs(home_distance - 16) < 0.1}
      - {by: 20, event: {key: patrol, name: all_is_well}, count: {min: 3}}
      - {npc: root_motion, that: abs(home_distance - 6) < 0.1}
      - {always: {npc: drift, that: home_distance <= 8}}
      - {always: {npc: amble, that: home_distance <= 8}}
      - {never: {npc: blended, near: blended-post, within: 2}}
      - {npc: prioritised, that: home_distance > 19}
      - {npc: swoop, near: [-32, 1, 170]}

  a dash winds up and hits, and a leap lands beside its target:
    duration: 4
    expect:
      - {at: 0.5, npc: dash, gait: wind_up}
      - {at: 1.2, npc: dash, gait: dash, speed: 14}
      - {npc: dash-post, hp: 975}
      - {by: 1, npc: leap, gait: leap, y: {min: 2.9}}
      - {npc: leap, near: leap-post, gait: still}

  fighters face their targets, and keep their distance:
    duration: 20
    expect:
      - {always: {npc: chained, from: chained-post, distance: {min: 1.4, max: 12}, that: enemy.bearing < 5}}
      - {npc: circle_wide, from: circle_wide-post, distance: {min: 7.9, max: 8.1}}
      - {npc: back_far, from: back_far-post, distance: {min: 9.9, max: 10.1}}

  what is shot hits, and what is pushed comes to rest:
    duration: 12
    expect:
      - {npc: missile-post, hp: 990}
      - {npc: arrow-post, hp: 990}
      - {by: 5, event: {kind: impact, source: ricochet}, count: 4}
      - {by: 1, npc: knockback-dummy, gait: fall}
      - {npc: knockback-dummy, gait: still, from: knockback, distance: {min: 7}}
      - {npc: ledge-dummy, gait: still, y: {max: 0.2}}
      - {npc: slope, gait: still, x: {min: -80}}
      - {npc: billiards-2, gait: still, from: billiards, distance: {min: 12}}
