# The brains of `./run bench minds`. Each mostly wanders, and checks for trouble as it does.
factions:
  town: {hostile: [players]}

brains:
  machine:
    vars: {tired: {timer: 600}}
    states:
      calm:
        transitions:
          - {when: hp_pct < 30, to: retreat}
          - {when: enemy.distance < 10, to: {fight: 80, retreat: 20}}
          - {on: noise, to: investigate}
        states:
          stroll: {do: wander, transitions: [{when: tired == 0, to: rest}]}
          rest: {enter: {set: {tired: 600}}, transitions: [{after: 5, to: stroll}]}
      fight: {do: attack, transitions: [{when: done or failed, to: calm}]}
      retreat: {do: flee, transitions: [{when: done or failed, to: calm}]}
      investigate: {do: {search: event.noise}, transitions: [{when: done or failed, to: calm}]}

  # 30 nodes. In the steady state, four conditions are checked at every tick before it wanders.
  tree:
    vars: {tired: {timer: 600}, rounds: 0}
    tree:
      reactive_selector:
        - sequence:
            - condition: hp_pct < 30
            - emit: help
            - selector: [flee, attack]
        - reactive_sequence:
            - condition: enemy.distance < 10
            - sequence:
                - succeed: {cooldown: {seconds: 30, do: {emit: shout}}}
                - attack
        - sequence:
            - condition: event.noise
            - face: event.noise
            - search: event.noise
        - sequence:
            - condition: tired == 0
            - retry: {times: 2, do: {move_to: home}}
            - wait: 5
            - set: {tired: 600}
        - repeat:
            - succeed: {timeout: {seconds: "random_between(20, 60)", do: wander}}
            - add: {rounds: 1}

  planner:
    vars: {has_food: false, sated: {timer: 0}}
    planner:
      facts: {hungry: sated == 0, threatened: enemy.distance < 10}
      goals:
        survive: {wants: [not threatened], priority: 9}
        dine: {wants: [not hungry]}
      actions:
        fight: {gives: [not threatened], when: hp_pct > 30, do: attack}
        escape: {gives: [not threatened], cost: 2, do: flee}
        forage: {gives: [has_food], do: {succeed: {timeout: {seconds: "random_between(2, 20)", do: wander}}}}
        eat: {needs: [has_food], gives: [not hungry, not has_food], do: {set: {sated: 10}}}
      idle: wander

  utility:
    vars: &needs {hunger: 0.3, fatigue: 0.3}
    utility:
      options:
        fight: {score: ["logistic(ramp(enemy.distance, 30, 0), 0.5, 12)", "ramp(hp_pct, 20, 80)"], do: attack}
        run: {score: ["logistic(ramp(enemy.distance, 30, 0), 0.4, 10)", "ramp(hp_pct, 70, 10)"], do: flee}
        eat: {score: "0.9 * pow(hunger, 2)"}
        sleep: {score: {input: fatigue, curve: [[0.4, 0], [1, 0.8]]}}
        stroll: {score: 0.2, do: wander}

  network:
    vars: *needs
    network:
      weights: ../../navdata/examples/imitation/weights.safetensors
      inputs: [hp_pct / 100, hunger, fatigue, "ramp(enemy.distance, 30, 0)"]
      options: {fight: {do: attack}, run: {do: flee}, eat: {}, sleep: {}, stroll: {do: wander}}
