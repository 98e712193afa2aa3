/** The order in which the scene's parts are drawn, each over those before it. */
export const Order = {
  level: 0,
  navmesh: 1,
  heat: 2,
  fixtures: 3,
  points: 4,
  ranges: 5,
  dots: 6,
  figures: 7,
  bars: 8,
  selection: 9,
} as const;
