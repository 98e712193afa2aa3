/** A small world that loads at once, with one of each thing that the viewer shows. */
export const tickRate = 20;
export const rabbits = 12;
export const wolfHome = { x: -15, y: 0, z: -15 };

/** Flat and 60 m square, with a roof 4 m over one corner. */
export const level = `v -30 0 -30
v -30 0 30
v 30 0 30
v 30 0 -30
f 1 2 3 4
v 18 4 -30
v 18 4 -18
v 30 4 -18
v 30 4 -30
f 5 6 7 8
`;

export const world = `seed: 5
tick_rate: ${tickRate}
map: {file: yard.obj}
factions: {wild: {hostile: [players]}, farm: {}}
layers: {scent: {reach: 10, half_life: 1e9}}
doors:
  gate: {at: [0, 0, 24], size: [5, 3, 0.5], open: false}
points:
  - {at: [-20, 0, 20], tags: [lookout]}
archetypes:
  rabbit: {brain: roamer, vars: {roam_radius: 3}}
  arrow: {body: projectile, speed: 20}
  ox: {faction: farm, hp: 100, speed: 4}
  wolf:
    faction: wild
    brain: wolf
    speed: 5
    hp: 80
    senses: {sight: 12, fov: 360, reaction: 0}
    vars: {courage: 7}
brains:
  wolf:
    initial: lurk
    states:
      lurk:
        do: stand
        transitions:
          - {when: hp_pct < 10, to: cower}
          - {when: enemy.distance < 11, to: hunt}
      hunt:
        do: {chase: {target: enemy}}
        transitions: [{when: not enemy, to: lurk}]
      cower:
        do: stand
spawns:
  - {archetype: wolf, key: fang, at: [${wolfHome.x}, 0, ${wolfHome.z}]}
  - {archetype: ox, key: ox, at: [0, 0, 0]}
  - {archetype: ox, key: stray, at: [24, 4, -24]}
  - {archetype: rabbit, at: [20, 0, 20], radius: 4, count: ${rabbits}}
`;
