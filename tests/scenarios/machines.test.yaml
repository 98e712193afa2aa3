world: &base
  map: ../../navdata/examples/field.obj
  signals: [go, back, ping]
  archetypes: {npc: {brain: own}}
  spawns: [{archetype: npc, key: a, at: [0, 0, 0]}]
  brains: {own: {states: {idle: {}}}}

scenarios:
  exits run from the inside out, then the transition's actions, then entries from the outside in:
    world:
      <<: *base
      brains:
        own:
          states:
            root:
              enter: {emit: enter root}
              exit: {emit: exit root}
              states:
                left:
                  exit: {emit: exit left}
                  states:
                    deep:
                      do: {wait: 9, on_interrupt: {emit: interrupted}}
                      exit: {emit: exit deep}
                      transitions: [{after: 1, to: inner, do: {emit: crossing}}]
                right:
                  enter: {emit: enter right}
                  states: {inner: {enter: [{emit: enter inner}, {emit: done}]}}
    duration: 2
    expect:
      - events:
          - {name: enter root, tick: 1}
          - {name: interrupted, tick: 20}
          - {name: exit deep}
          - {name: exit left}
          - {name: crossing}
          - {name: enter right}
          - {name: enter inner}
          - {name: done, tick: 20}
      - {event: emitted, count: 8}

  deep history returns to the innermost state: &history
    world:
      <<: *base
      brains:
        own:
          states:
            work:
              history: deep
              transitions: [{on: go, to: away}]
              states: &shifts
                early: {transitions: [{after: 1, to: late}]}
                late: {states: {first: {transitions: [{after: 1, to: second}]}, second: {}}}
            away: {transitions: [{on: back, to: work}]}
    inputs: [{at: 3, signal: {name: go, npc: a}}, {at: 4, signal: {name: back}}]
    expect: [{at: 3, npc: a, state: away}, {at: 4, npc: a, state: second}]

  shallow history returns to the child, which starts afresh:
    <<: *history
    world:
      <<: *base
      brains:
        own:
          states:
            work: {history: shallow, transitions: [{on: go, to: away}], states: *shifts}
            away: {transitions: [{on: back, to: work}]}
    expect: [{at: 4, npc: a, state: first}]

  two events of one tick are both acted on, each once:
    world:
      <<: *base
      brains:
        own:
          states:
            one: {transitions: [{on: go, to: two}]}
            two: {transitions: [{on: go, to: twice}, {on: ping, to: three}]}
            three: {transitions: [{on: [go, ping], to: twice}]}
            twice: {}
    inputs: [{at: 1, signal: {name: ping}}, {at: 1, signal: {name: go}}]
    expect: [{at: 21 ticks, npc: a, state: three}, {at: 2, npc: a, state: three}]

  an event that nothing waits for is not kept:
    world:
      <<: *base
      brains:
        own:
          states:
            one: {transitions: [{after: 1, to: two}]}
            two: {transitions: [{on: go, to: three}]}
            three: {}
    inputs: [{at: 0.9, signal: {name: go}}]
    expect: [{at: 2, npc: a, state: two}]

  a transition without a destination acts as its condition comes true, or at its interval:
    world:
      <<: *base
      brains:
        own:
          vars: {edges: 0, beats: 0, pings: 0, throttled: 0}
          states:
            only:
              transitions:
                - {when: "mod(time, 2) >= 1", do: {add: {edges: 1}}}
                - {when: time >= 1, every: 0.5, do: {add: {beats: 1}}}
                - {on: ping, do: {add: {pings: event.ping.value}}}
                - {on: ping, every: 1, do: {add: {throttled: 1}}}
    inputs: [{at: 2, every: 0.25, until: 4, signal: {name: ping, value: 2}}]
    expect: [{at: 5.9, npc: a, that: edges == 3 and beats == 10 and pings == 18 and throttled == 3}]

  a roll is made again at a stated interval, and only then:
    world:
      <<: *base
      spawns: [{archetype: npc, count: 1500}]
      brains:
        own:
          states:
            waiting: {transitions: [{every: 1, to: {gone: 20, waiting: 80}}]}
            gone: {}
    expect: &thinning
      - {at: 0.9, archetype: npc, state: waiting, percent: {min: 77, max: 83}}
      - {at: 2.9, archetype: npc, state: waiting, percent: {min: 47.2, max: 55.2}}

  a chance in a condition is drawn once for each interval:
    world:
      <<: *base
      spawns: [{archetype: npc, count: 1500}]
      brains:
        own:
          states:
            waiting: {transitions: [{every: 1, when: chance(0.2), to: gone}]}
            gone: {}
    expect: *thinning

  a random time is drawn once for each entry of the state:
    world:
      <<: *base
      spawns: [{archetype: npc, count: 1500}]
      brains:
        own:
          states:
            waiting: {transitions: [{after: "random_between(1, 3)", to: gone}]}
            gone: {}
    expect:
      - {at: 0.9, archetype: npc, state: waiting}
      - {at: 2, archetype: npc, state: gone, percent: {min: 47, max: 55}}
      - {at: 3, archetype: npc, state: gone}

  a weight may be a response curve:
    world:
      <<: *base
      spawns: [{archetype: npc, count: 1500, vars: {fear: 0.5}}]
      brains:
        own:
          vars: {fear: 0}
          states:
            waiting:
              transitions: [{to: {gone: {input: fear, curve: [[0, 0], [0.25, 1], [0.75, 5]]}, waiting: 1}}]
            gone: {}
    expect: [{at: 1, archetype: npc, state: gone, percent: {min: 72, max: 78}}]

  a state runs a tree whose leaf runs a machine whose state runs a planner:
    world:
      <<: *base
      brains:
        own:
          states:
            outer:
              do: [{run: errand}, {emit: tree goes on}, {name: resting, wait: 1}]
              transitions: [{when: done, to: finished}]
            finished: {}
        errand:
          vars: {fetched: false}
          states:
            planning:
              do:
                planner:
                  goals: {have: {wants: [fetched]}}
                  actions: {fetch: {gives: [fetched], do: {wait: 1}}}
              transitions: [{when: done, to: over}]
            over: {result: success, exit: {emit: machine ends}}
    expect:
      - {at: 0.5, npc: a, state: fetch}
      - {at: 1.5, npc: a, state: resting, that: fetched}
      - {by: 1.5, events: [{name: machine ends}, {name: tree goes on}]}
      - {at: 3, npc: a, state: finished}

  what a state does is done once, but a brain that it runs starts again:
    world:
      <<: *base
      brains:
        own:
          states:
            once: {do: [{emit: inline}], transitions: [{after: 1, to: looping}]}
            looping: {do: {run: beat}}
        beat: {tree: [{emit: called}, {wait: 0.45}]}
    duration: 2.9
    expect: [{event: {name: inline}, count: 1}, {event: {name: called}, count: 4}]

  an order suspends a tree, which then goes on where it was:
    world:
      <<: *base
      brains: {own: {tree: [{emit: start}, {move_to: [20, 0, 0]}, {emit: there}, stand]}}
    inputs: [{at: 1, order: {npc: a, moveTo: [0, 0, 10]}}]
    duration: 14
    expect:
      - {events: [order_done, {name: there, x: {min: 19.5}}]}
      - {event: {name: start}, count: 1}

  what a parent does goes on while its children take turns:
    world:
      map: yard.obj
      archetypes: {npc: {brain: own}}
      spawns: [{archetype: npc, key: npc, at: [0, 0, 0]}]
      brains:
        own:
          states:
            busy:
              do: [{emit: start}, {wait: 2}]
              transitions: [{when: done, to: over}]
              states:
                tick: {transitions: [{after: 0.5, to: tock}]}
                tock: {transitions: [{after: 0.5, to: tick}]}
            over: {}
    expect:
      - {by: 3, event: {name: start}, count: 1}
      - {at: 2.3, npc: npc, state: over}
