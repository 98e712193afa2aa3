# Two sides have the same bow, which shoots farther and harder downhill. One takes the
# crest that faces the other, and holds it.
map: hill.obj

factions:
  red: {hostile: [blue]}
  blue: {hostile: [red]}

skills:
  arrow:
    turn_rate: 720
    cooldown: 1.5
    reach: 1000
    damage: random_between(4, 16) * (1 + clamp(height_advantage(position), 0, 4) / 10)

archetypes:
  red_archer: {faction: red, brain: climber, skills: arrow, senses: {sight: 40, fov: 360}}
  blue_archer: {extends: red_archer, faction: blue, brain: challenger}

brains:
  climber:
    aggro: 30
    range: &range 18 + 2 * clamp(height_advantage(position), 0, 4)
    vars: {approach: [30, 0, 0]}
    states:
      climb:
        do:
          take_position:
            from: ground
            radius: 50
            score: height_advantage(spot) - distance(spot, approach) / 20
        transitions: [{when: done, to: hold}]
      hold:
        do: {casting: watch}

  challenger:
    aggro: 30
    range: *range
    states:
      wait: {transitions: [{after: 15, to: advance}]}
      advance:
        do: {move_to: [0, 5, 0]}
        transitions: [{when: in_combat, to: fight}]
      fight:
        do: fight
        transitions: [{when: not in_combat, to: advance}]

spawns:
  - {archetype: red_archer, count: 6, at: [-32, 0, 0], radius: 4}
  - {archetype: blue_archer, count: 6, at: [48, 0, 0], radius: 4}
