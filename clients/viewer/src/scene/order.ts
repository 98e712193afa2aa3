/** The order in which the scene's parts are drawn, each over those before it. */
export const Order = {
  level: 0,
  navmesh: 1,
  heat: 2,
  fixtures: 3,
  points: 4,
  selection: 5,
  figures: 6,
  markers: 7,
} as const;
