# The creatures of a `Realm`. All sense, and all but the grazers attack players who come near.
factions:
  players: {}
  herds: {hostile: players}
  wild: {hostile: players}
  watch: {hostile: players}

layers:
  threat: {reach: 20, momentum: 0.5, sources: {faction: players}}
  order: {reach: 16, momentum: 0.5, sources: {faction: watch, strength: hp_pct / 100}}
  graves: {reach: 16, half_life: 20, sources: {from: deaths}}

squads:
  band: {formation: wedge, vars: {roam_radius: 40, pace: 2, pause: 2}}

archetypes:
  beast:
    faction: wild
    brain: melee
    speed: 4.5
    hp: 100
    leash: 40
    senses: {sight: 12, fov: 220, hearing: 5}
    vars: {aggro_radius: 2, roam_radius: 20}
  grazer:
    faction: herds
    brain: critter
    speed: 3.5
    hp: 20
    senses: {sight: 10, fov: 300, hearing: 4}
    vars: {roam_radius: 20}
  sentry: {extends: beast, brain: patroller, vars: {aggro_radius: 2}}
  soldier: {extends: beast, faction: watch, vars: {aggro_radius: 2, roam_radius: 0}}
  bandit: {extends: beast, brain: bandit, vars: {}}
  forager: {extends: beast, brain: forager, vars: {}}

brains:
  bandit:
    aggro: 2
    vars: {tired: {timer: 300}, rounds: 0}
    tree:
      reactive_selector:
        - sequence:
            - condition: hp_pct < 20 and influence(order) < 1
            - emit: help
            - flee: {distance: 15}
        - fight
        - sequence:
            - condition: event.noise
            - face: event.noise
            - search: event.noise
        - sequence:
            - condition: tired == 0
            - retry: {times: 2, do: {move_to: home}}
            - wait: 5
            - set: {tired: 300}
        - sequence:
            - succeed:
                sequence:
                  - condition: influence(threat) + influence(graves) > 1
                  - timeout: {seconds: 4, do: {follow_gradient: {layer: threat, way: down}}}
            - succeed: {timeout: {seconds: "random_between(10, 30)", do: {wander: {radius: 20}}}}
            - add: {rounds: 1}

  forager:
    aggro: 2
    vars: {has_food: false, sated: {timer: 0}}
    planner:
      facts: {hungry: sated == 0, threatened: in_combat}
      goals:
        survive: {wants: [not threatened], priority: 9}
        dine: {wants: [not hungry]}
      actions:
        defend: {gives: [not threatened], when: hp_pct > 30, do: fight}
        escape: {gives: [not threatened], cost: 2, do: flee}
        forage:
          gives: [has_food]
          do: {succeed: {timeout: {seconds: "random_between(2, 20)", do: {wander: {radius: 20}}}}}
        eat: {needs: [has_food], gives: [not hungry, not has_food], do: {set: {sated: 10}}}
      idle: {wander: {radius: 20}}
