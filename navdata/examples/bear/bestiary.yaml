# One fuzzy state machine, and three personalities that are only numbers.
factions:
  wild: {hostile: [players]}

archetypes:
  bear:
    faction: wild
    brain: bear
    radius: 0.6
    speed: 4.5
    hp: 300
    senses: {sight: 60, hearing: 12, reaction: 0.3}
  tiger: {extends: bear, speed: 7, vars: {boldness: 98, cowardice: 10, panic: 40}}
  fox: {extends: bear, radius: 0.3, hp: 40, vars: {boldness: 5, cowardice: 100, panic: 100, bite: 3}}

brains:
  bear:
    vars:
      boldness: 80          # the percentage of encounters in which it attacks
      cowardice: 60         # and in which it flees below 30% of its health
      panic: 90             # and below 10%
      bite: 20
      prey: nobody
      fixation: {timer: 0}  # while this runs, it keeps to its prey
      safe_gap: 0
    states:
      alive:
        # Each is rolled once as its condition comes true. To roll `alive` is to carry on.
        transitions:
          - {when: hp_pct < 10, to: {run_away: panic, alive: 100 - panic}}
          - {when: hp_pct < 30 and hp_pct >= 10, to: {run_away: cowardice, alive: 100 - cowardice}}
        states:
          steady:
            transitions:
              - {on: hit, when: last_attacker, to: fight, do: {set: {prey: last_attacker, fixation: 4}}}
            states:
              calm:
                transitions: [{when: enemy.distance < 50, to: alert}]
                states:
                  roam: {do: {wander: {radius: 10, speed: 1.5}}}
                  go_home:
                    do: {move_to: home}
                    transitions: [{when: done or failed, to: roam}]
              alert:
                do: watch
                transitions:
                  - when: enemies_near(10) > 0
                    to: {fight: boldness, back_off: 100 - boldness}
                    do: {set: {prey: nearest, fixation: 4}}
                  - {when: enemy.distance > 50, to: go_home}
              back_off:
                enter: {set: {safe_gap: prey.distance + 10}}
                do: {flee: {from: prey, distance: safe_gap}}
                transitions: [{when: done or failed, to: alert}]
              fight:
                do: {attack: {target: prey, damage: bite}}
                transitions:
                  - when: not prey or (prey.distance > 10 and fixation == 0)
                    to: choose
                  - when: fixation == 0 and weakest(enemies(10) where it.hp < prey.hp)
                    every: 1
                    do: {set: {prey: weakest(enemies(10))}}
              # Its prey has gone, or has got away.
              choose:
                do: watch
                transitions:
                  - when: enemies_near(10) > 0
                    to: fight
                    do: {set: {prey: nearest, fixation: 2}}
                  - {to: watch}
              watch:
                do: watch
                transitions:
                  - {when: enemies_near(10) > 0, to: choose}
                  - {when: enemy.distance > 50, to: go_home}
          run_away:
            do: {flee: {distance: 40}}
            transitions: [{when: done or failed, after: 3, to: calm}]
