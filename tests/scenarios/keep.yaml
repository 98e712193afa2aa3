# The creatures of the tests of threat and of pulling.
factions:
  wild: {hostile: [players]}
  tame: {}
doors: {gate: {at: [45, 0, 39.5], size: [3, 4, 1], open: true}}
archetypes:
  wolf: {faction: wild, brain: melee, speed: 5, leash: 25, hp: 1000, stats: {power: 1}}
  # It starts no fight, and calls nobody.
  boar: {extends: wolf, vars: {aggro_radius: 0}, combat: {help_cap: 0}}
  post: {extends: boar, speed: 0, hp: 10000, brain: ranged, vars: {attack_range: 50}}
  forgetful: {extends: post, combat: {threat_half_life: 2}}
  packmate: {extends: wolf, vars: {aggro_radius: 0}}
  coward: {extends: boar, leash: 8, vars: {flee_below_pct: 50}}
  ogre: {extends: boar, radius: 2}
  archer: {extends: wolf, brain: ranged, leash: 50}
  sentry: {extends: boar, brain: patroller, leash: 10}
  bat: {extends: boar, body: flyer}
  terrier: {extends: wolf, leash: 10}
  hart: {extends: coward, speed: 12, vars: {flee_time: 9}, combat: {forget_range: 20}}
  brute: {extends: wolf, brain: brute}
  cow: {extends: wolf, faction: tame}
brains:
  brute: {aggro: 12, range: 2, tree: {reactive_selector: [fight, wander]}}
