world: &base
  map: ../../navdata/examples/field.obj
  vars: {a: 0.5, b: 0.4, open: true, alarm: false}
  archetypes: {npc: {brain: own}}
  spawns: [{archetype: npc, key: npc, at: [0, 0, 0]}]
  brains:
    own:
      tree:
        reactive_selector:
          - utility:
              inertia: 0.2
              options:
                first: {score: world.a, do: {stand: {}, on_interrupt: {emit: dropped}}}
                second: {score: [world.b, 1], when: world.open}
          - {name: nothing, stand: {}}

scenarios:
  utility takes the best option, holds it by its inertia, and fails when none scores:
    inputs:
      - {at: 1, setVariable: {name: b, number: 0.65}}
      - {at: 2, setVariable: {name: b, number: 0.75}}
      - {at: 3, setVariable: {name: open, flag: false}}
      - {at: 4, setVariable: {name: a, number: 0}}
    expect:
      - {always: {npc: npc, state: first}, until: 1.95}
      - {at: 2.2, npc: npc, state: second}
      - {by: 2.2, event: {name: dropped}, count: 1}
      - {at: 3.2, npc: npc, state: first}
      - {at: 4.2, npc: npc, state: nothing}

  a planner drops a plan for a more pressing goal, and passes over one that has no plan:
    world:
      <<: *base
      brains:
        own:
          vars: {safe: false, worked: false}
          planner:
            goals:
              work: {wants: [worked]}
              shelter: {wants: [safe], when: world.alarm, priority: 5}
            actions:
              toil: {gives: [worked], do: {wait: 20, on_interrupt: {emit: dropped}}}
              hide: {needs: {world.open: false}, gives: [safe], do: {wait: 1}}
    inputs:
      - {at: 1, setVariable: {name: alarm, flag: true}}
      - {at: 6, setVariable: {name: open, flag: false}}
    expect:
      - {always: {npc: npc, state: toil}, after: 0.1, until: 5.95}
      - {at: 6.5, npc: npc, state: hide}
      - {at: 8, npc: npc, state: toil, that: safe}
      - {event: {name: dropped}, count: 1}

  a step that has failed is tried again after a while:
    world:
      <<: *base
      brains:
        own:
          vars: {through: false}
          planner:
            retry: 3
            goals: {pass: {wants: [through]}}
            actions: {knock: {gives: [through], do: [{emit: knock}, {condition: world.alarm}]}}
    inputs: [{at: 5, setVariable: {name: alarm, flag: true}}]
    duration: 12
    expect: [{event: {name: knock}, count: 3}, {npc: npc, that: through}]

  plans wait their turn within the budget, and all are served:
    world:
      <<: *base
      plans: {work_per_second: 1000}
      spawns: [{archetype: npc, count: 200}]
      brains:
        own:
          vars: {worked: false}
          planner: {goals: {work: {wants: [worked]}}, actions: {toil: {gives: [worked], do: stand}}}
    expect:
      - {at: 0.25, archetype: npc, state: toil, count: {min: 10, max: 100}}
      - {at: 3, archetype: npc, state: toil}

  a chooser and a planner miss no event:
    world:
      <<: *base
      brains:
        own:
          tree:
            parallel:
              - forever: {utility: {options: {ow: {score: "event.hit ? 1 : 0", do: {emit: chosen}}, calm: {score: 0.1}}}}
              - planner:
                  idle: {wait: 100}
                  facts: {hurt: event.hit.age < 0.12}
                  goals: {shout: {wants: [not hurt]}}
                  actions: {cry: {gives: [not hurt], do: [{emit: planned}, {wait: 1}]}}
    inputs:
      - {at: 1, every: 1.05, until: 4.2, damage: {target: npc, amount: 1}}
    expect:
      - {by: 5, event: {name: chosen}, count: 4}
      - {by: 5, event: {name: planned}, count: 4}

  a step that succeeds at once with no effect gives way to a dearer one:
    world:
      <<: *base
      brains:
        own:
          planner:
            facts: {far: home_distance > 20}
            goals: {leave: {wants: [far]}}
            actions:
              wish: {gives: [far], do: {emit: wish}}
              walk: {gives: [far], cost: 5, do: {move_to: [25, 0, 0]}}
    expect:
      - {by: 9, npc: npc, x: {min: 20}}
