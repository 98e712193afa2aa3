# The creatures of the tests of skills, effects and summons. A test has them cast by command.
factions:
  wild: {hostile: [players]}
stats: {armor: 0}
effects:
  might: {add: {power: 5}, stacking: stack, max_stacks: 3, duration: 2}
  fury: {multiply: {power: 2}, tags: magic}
  poison: {damage: stat.power, duration: 3, per_source: true, tags: venom}
  bleed: {damage: 1, duration: 2, stacking: independent, max_stacks: 2}
  glue: {control: root, duration: 1, stacking: extend}
  mark: {duration: 2, stacking: ignore}
  daze: {control: stun, duration: 1}
  antidote: {immune: venom, duration: 2}
  bubble: {control: invulnerable, duration: 1}
  giant: {multiply: {max_hp: 2}, duration: 1}
  regrowth: {heal: 10}
skills:
  swing: {windup: 1, turn_rate: 45, angle: 40, max_range: 3, cooldown: 100, damage: 10, impulse: 50}
  cone: {windup: 0, shape: cone, angle: 60, reach: 5, damage: 1}
  ring: {windup: 0, shape: circle, reach: 3, damage: 1, max_targets: 2}
  beam: {windup: 0, active: 2, shape: line, reach: 9, width: 2, damage: 1}
  meteor: {windup: 1, shape: circle, centre: target, reach: 2, max_range: 20, damage: 1}
  bolt: {windup: 0, projectile: dart, max_range: 20, damage: 40 - target_stat.armor, effects: slow}
  rush: {windup: 0.5, turn_rate: 720, max_range: 15, motion: {dash: {speed: 10, length: 12}}, damage: 5}
  pounce: {windup: 0, max_range: 15, motion: leap, shape: circle, reach: 1, damage: 5, knockback: true, impulse: 500}
  lunge: {windup: 0, recovery: 0, shape: none, motion: {root_motion: {keys: [[0, 0, 0, 0], [0.5, 0, 0, 2]]}}}
  chant: {windup: 2, shape: none, name: Long chant, animation: arms_up, cues: [{at: 0.5, sound: hum}, {at: 2.5, event: fade}]}
  steady: {windup: 2, shape: none, interruptible: false}
  kick: {windup: 0, max_range: 5, interrupt: 3, dispel: magic}
  mend: {windup: 0, recovery: 0, max_range: 20, cooldown: 1, heal: 30, priority: 1, target: "weakest(allies(20) where it.hp_pct < 100)"}
  wild_shot: {windup: 0, recovery: 0, max_range: 20, miss: 0.25, damage: 1}
  big: {priority: 3, windup: 0, recovery: 0, max_range: 20, cooldown: 4, group: all, group_cooldown: 1, delay: 2}
  near: {priority: 2, windup: 0, recovery: 0, min_range: 2, max_range: 6, cooldown: 1, group: all, when: target.hp_pct < 50}
  small: {priority: 1, windup: 0, recovery: 0, max_range: 20, cooldown: 1, group: all}
  wheel: {priority: 1, windup: 1, recovery: 0, turn_rate: 180, shape: none, when: target.bearing > 60}
  bite: {windup: 0, arc: 60, max_range: 3, cooldown: 1, damage: 1}
archetypes:
  dart: {body: projectile, speed: 10}
  dummy: {faction: wild, hp: 100}
  trainee:
    extends: dummy
    stats: {poise: 10}
    skills: [swing, cone, ring, beam, meteor, bolt, rush, pounce, lunge, chant, steady, kick]
  foe: {faction: players}
  wolf: {extends: dummy, brain: melee, speed: 4, acceleration: 100}
  troll: {extends: dummy, effects: regrowth, immune: stun}
  turret: {extends: dummy, brain: ranged, speed: 0, skills: [small, near, big]}
  gunner: {extends: turret, skills: wild_shot}
  priest: {extends: turret, skills: [mend]}
  dragon: {extends: turret, skills: [bite, wheel], combat: {turn_rate: 0}}
  dancer: {extends: wolf, brain: dancer, skills: small, footwork: {moves: [walk_left, walk_right], pause: 0}}
  pet: {brain: melee, speed: 6}
  witch: {extends: dummy, brain: witch}
  coven: {extends: dummy, brain: coven}
  schemer: {extends: wolf, brain: schemer}
  weigher: {extends: wolf, brain: weigher}
  hare: {brain: critter, speed: 6}
brains:
  dancer: {aggro: 20, tree: {casting: footwork}}
  witch:
    tree:
      - {summon: {archetype: pet, count: 2, lifetime: 3}}
      - {apply_effect: fury}
      - {wait: 1}
      - {remove_effect: fury}
      - stand
  coven: {tree: [{summon: {archetype: coven, count: 2}}, stand]}
  schemer:
    aggro: 10
    planner:
      goals: {win: {wants: [not in_combat], when: in_combat}}
      actions: {brawl: {gives: [not in_combat], do: fight}}
  weigher:
    aggro: 10
    utility: {options: {brawl: {score: "in_combat ? 1 : 0", do: fight}, loaf: {score: 0.5, do: stand}}}
