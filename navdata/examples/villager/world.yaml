# A villager who plans its dinner. The game says whether the axe is in the shed.
map: ../field.obj

vars:
  axe_in_shed: true

archetypes:
  villager: {brain: villager, speed: 3}

brains:
  villager:
    vars:
      has_axe: false
      has_wood: false
      has_meal: false
      sated: {timer: 0}
    planner:
      facts:
        hungry: sated == 0
      goals:
        dine: {wants: [not hungry], priority: 10}
        tidy_up: {wants: [not has_axe], priority: 1}
      actions:
        fetch_axe:
          needs: [world.axe_in_shed]
          gives: [has_axe, not world.axe_in_shed]
          do: {move_to: [15, 0, 0]}
        chop:
          needs: [has_axe]
          gives: [has_wood]
          cost: 2
          do: [{move_to: [15, 0, 15]}, {emit: chop}, {wait: 2}]
        gather_sticks:
          gives: [has_wood]
          cost: 8
          do: [{move_to: [-20, 0, 0]}, {emit: gather}, {wait: 6}]
        cook:
          needs: [has_wood]
          gives: [has_meal, not has_wood]
          do: [{move_to: home}, {emit: cook}, {wait: 2}]
        eat:
          needs: [has_meal]
          gives: [not hungry, not has_meal]
          do: [{emit: eat}, {wait: 1}, {set: {sated: 60}}]
        return_axe:
          needs: [has_axe]
          gives: [not has_axe, world.axe_in_shed]
          do: {move_to: [15, 0, 0]}
      idle: {wander: {radius: 5, speed: 1}}

spawns:
  - {archetype: villager, key: ada, at: [0, 0, 0]}
