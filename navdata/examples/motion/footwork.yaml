# One fighter for each move of footwork, who makes it once, and one who chains them.
archetypes:
  circle_small: {extends: mover, brain: circle_small}
  circle_medium: {extends: mover, brain: circle_medium}
  circle_wide: {extends: mover, brain: circle_wide}
  back_short: {extends: mover, brain: back_short}
  back_medium: {extends: mover, brain: back_medium}
  back_far: {extends: mover, brain: back_far}
  in_short: {extends: mover, brain: in_short}
  in_medium: {extends: mover, brain: in_medium}
  in_far: {extends: mover, brain: in_far}
  walk_left: {extends: mover, brain: walk_left}
  walk_right: {extends: mover, brain: walk_right}
  run_left: {extends: mover, brain: run_left}
  run_right: {extends: mover, brain: run_right}
  dodge_left: {extends: mover, brain: dodge_left}
  dodge_right: {extends: mover, brain: dodge_right}
  circle: {extends: mover, brain: circle}
  trapezoid: {extends: mover, brain: trapezoid}
  figure_eight: {extends: mover, brain: figure_eight}
  serpentine: {extends: mover, brain: serpentine}
  chained:
    extends: mover
    brain: fence
    footwork:
      moves: {circle_small: 3, circle_medium: 2, back_medium: 1, in_medium: 1, dodge_left: 1}
      pause: [0.1, 0.4]

brains:
  circle_small: {states: {go: {do: {footwork: {move: circle_small}}}}}
  circle_medium: {states: {go: {do: {footwork: {move: circle_medium}}}}}
  circle_wide: {states: {go: {do: {footwork: {move: circle_wide}}}}}
  back_short: {states: {go: {do: {footwork: {move: back_short}}}}}
  back_medium: {states: {go: {do: {footwork: {move: back_medium}}}}}
  back_far: {states: {go: {do: {footwork: {move: back_far}}}}}
  in_short: {states: {go: {do: {footwork: {move: in_short}}}}}
  in_medium: {states: {go: {do: {footwork: {move: in_medium}}}}}
  in_far: {states: {go: {do: {footwork: {move: in_far}}}}}
  walk_left: {states: {go: {do: {footwork: {move: walk_left}}}}}
  walk_right: {states: {go: {do: {footwork: {move: walk_right}}}}}
  run_left: {states: {go: {do: {footwork: {move: run_left}}}}}
  run_right: {states: {go: {do: {footwork: {move: run_right}}}}}
  dodge_left: {states: {go: {do: {footwork: {move: dodge_left}}}}}
  dodge_right: {states: {go: {do: {footwork: {move: dodge_right}}}}}
  circle: {states: {go: {do: {footwork: {move: circle}}}}}
  trapezoid: {states: {go: {do: {footwork: {move: trapezoid}}}}}
  figure_eight: {states: {go: {do: {footwork: {move: figure_eight}}}}}
  serpentine: {states: {go: {do: {footwork: {move: serpentine}}}}}

spawns:
  - {archetype: circle_small, key: circle_small, at: [0, 0, -34], yaw: 180}
  - {archetype: post, key: circle_small-post, at: [0, 0, -40], yaw: 0}
  - {archetype: circle_medium, key: circle_medium, at: [40, 0, -34], yaw: 180}
  - {archetype: post, key: circle_medium-post, at: [40, 0, -40], yaw: 0}
  - {archetype: circle_wide, key: circle_wide, at: [80, 0, -34], yaw: 180}
  - {archetype: post, key: circle_wide-post, at: [80, 0, -40], yaw: 0}
  - {archetype: back_short, key: back_short, at: [120, 0, -34], yaw: 180}
  - {archetype: post, key: back_short-post, at: [120, 0, -40], yaw: 0}
  - {archetype: back_medium, key: back_medium, at: [160, 0, -34], yaw: 180}
  - {archetype: post, key: back_medium-post, at: [160, 0, -40], yaw: 0}
  - {archetype: back_far, key: back_far, at: [-160, 0, 6], yaw: 180}
  - {archetype: post, key: back_far-post, at: [-160, 0, 0], yaw: 0}
  - {archetype: in_short, key: in_short, at: [-120, 0, 6], yaw: 180}
  - {archetype: post, key: in_short-post, at: [-120, 0, 0], yaw: 0}
  - {archetype: in_medium, key: in_medium, at: [-80, 0, 6], yaw: 180}
  - {archetype: post, key: in_medium-post, at: [-80, 0, 0], yaw: 0}
  - {archetype: in_far, key: in_far, at: [-40, 0, 6], yaw: 180}
  - {archetype: post, key: in_far-post, at: [-40, 0, 0], yaw: 0}
  - {archetype: walk_left, key: walk_left, at: [0, 0, 6], yaw: 180}
  - {archetype: post, key: walk_left-post, at: [0, 0, 0], yaw: 0}
  - {archetype: walk_right, key: walk_right, at: [40, 0, 6], yaw: 180}
  - {archetype: post, key: walk_right-post, at: [40, 0, 0], yaw: 0}
  - {archetype: run_left, key: run_left, at: [80, 0, 6], yaw: 180}
  - {archetype: post, key: run_left-post, at: [80, 0, 0], yaw: 0}
  - {archetype: run_right, key: run_right, at: [120, 0, 6], yaw: 180}
  - {archetype: post, key: run_right-post, at: [120, 0, 0], yaw: 0}
  - {archetype: dodge_left, key: dodge_left, at: [160, 0, 6], yaw: 180}
  - {archetype: post, key: dodge_left-post, at: [160, 0, 0], yaw: 0}
  - {archetype: dodge_right, key: dodge_right, at: [-160, 0, 46], yaw: 180}
  - {archetype: post, key: dodge_right-post, at: [-160, 0, 40], yaw: 0}
  - {archetype: circle, key: circle, at: [-120, 0, 46], yaw: 180}
  - {archetype: post, key: circle-post, at: [-120, 0, 40], yaw: 0}
  - {archetype: trapezoid, key: trapezoid, at: [-80, 0, 46], yaw: 180}
  - {archetype: post, key: trapezoid-post, at: [-80, 0, 40], yaw: 0}
  - {archetype: figure_eight, key: figure_eight, at: [-40, 0, 46], yaw: 180}
  - {archetype: post, key: figure_eight-post, at: [-40, 0, 40], yaw: 0}
  - {archetype: serpentine, key: serpentine, at: [0, 0, 46], yaw: 180}
  - {archetype: post, key: serpentine-post, at: [0, 0, 40], yaw: 0}
  - {archetype: chained, key: chained, at: [40, 0, 46], yaw: 180}
  - {archetype: post, key: chained-post, at: [40, 0, 40], yaw: 0}
