# Root motion, as an animator exports it: [seconds, left, up, ahead, degrees turned left].
- [0.0, 0.0, 0, 0.0, 0]
- [0.2, 0.0, 0, -0.5, 0]
- [0.5, 0.8, 0, 1.5, 90]
- [0.8, 0.0, 0, 3.5, 180]
- [1.1, -0.8, 0, 5.0, 270]
- [1.4, 0.0, 0, 6.0, 360]
