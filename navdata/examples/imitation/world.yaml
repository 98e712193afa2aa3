# A utility brain, and a network that train.py has taught to choose as it does.
map: ../field.obj

factions:
  village: {hostile: [players]}

archetypes:
  teacher: {faction: village, brain: teacher, vars: {hunger: 0.3, fatigue: 0.3}}
  pupil: {extends: teacher, brain: pupil}

brains:
  teacher:
    utility:
      options:
        fight:
          score: ["logistic(ramp(enemy.distance, 30, 0), 0.5, 12)", "ramp(hp_pct, 20, 80)"]
          do: &fight attack
        run:
          score: ["logistic(ramp(enemy.distance, 30, 0), 0.4, 10)", "ramp(hp_pct, 70, 10)"]
          do: &run {flee: {distance: 40}}
        eat:
          score: 0.9 * pow(hunger, 2)
          do: &eat [{wait: 3}, {set: {hunger: 0}}]
        sleep:
          score: {input: fatigue, curve: [[0.4, 0], [1, 0.8]]}
          do: &sleep [{wait: 10}, {set: {fatigue: 0}}]
        stroll:
          score: 0.2
          do: &stroll
            - succeed: {timeout: {seconds: 5, do: wander}}
            - set: {hunger: "min(hunger + 0.1, 1)", fatigue: "min(fatigue + 0.05, 1)"}

  pupil:
    network:
      weights: weights.safetensors
      inputs: [hp_pct / 100, hunger, fatigue, "ramp(enemy.distance, 30, 0)"]
      options:
        fight: {do: *fight}
        run: {do: *run}
        eat: {do: *eat}
        sleep: {do: *sleep}
        stroll: {do: *stroll}

spawns:
  - {archetype: teacher, key: teacher, at: [-3, 0, 0]}
  - {archetype: pupil, key: pupil, at: [3, 0, 0]}
