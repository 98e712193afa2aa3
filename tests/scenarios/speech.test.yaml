world: &base
  map: ../../navdata/examples/field.obj
  factions: {town: {hostile: [players]}, other: {}}
  archetypes: {npc: {brain: own, faction: town}}
  spawns: [{archetype: npc, key: a, at: [0, 0, 0]}]
  brains:
    own:
      vars: {price: 0}
      states:
        asking:
          do: {ask: {event: price, text: "How much?", value: 3, timeout: 2, into: price}}
          transitions: [{when: done, to: pleased}, {when: failed, to: cross}, {on: hit, to: cross}]
        pleased: {}
        cross: {}

scenarios:
  an answer ends the wait, and brings a value:
    inputs:
      - {at: 1, answer: {npc: a, question: 2}, refused: not waiting}
      - {at: 1, answer: {npc: a, text: cheap}, refused: give its value as 'number'}
      - {at: 1, answer: {npc: a, question: 1, number: 12}}
      - {at: 1, answer: {npc: a, number: 13}, refused: not waiting}
    duration: 3
    expect:
      - {event: {kind: asked, name: price, text: "How much?", value: 3, question: 1}, count: 1}
      - {at: 1.05, npc: a, state: pleased, that: price == 12}
      - {never: {event: ask_ended}}

  an answer of no fails it:
    inputs: [{at: 1, answer: {npc: a, ok: false}}]
    expect: [{at: 1.05, npc: a, state: cross}, {never: {event: ask_ended}}]

  with no answer it times out, and the game is told:
    inputs: [{at: 2.5, answer: {npc: a}, refused: not waiting}]
    expect:
      - {at: 2, npc: a, state: asking}
      - {at: 2.1, npc: a, state: cross}
      - {event: {kind: ask_ended, reason: timed_out, question: 1}, count: 1}

  an interrupted question is withdrawn:
    inputs: [{at: 1, damage: {target: a, amount: 1}}]
    duration: 3
    expect: [{event: ask_ended, count: 1}, {at: 1, event: {kind: ask_ended, reason: interrupted}}]

  so is that of one who dies:
    inputs: [{at: 1, damage: {target: a, amount: 100}}]
    expect: [{events: [{kind: ask_ended, reason: npc_gone}, died]}]

  of two questions at once, the second waits its turn:
    world: {<<: *base, brains: {own: {tree: [{parallel: [{ask: first}, {ask: second}]}, {emit: both}, stand]}}}
    inputs: [{at: 1, answer: {npc: a, question: 1}}, {at: 2, answer: {npc: a, question: 2}}]
    expect: [{events: [{name: first, tick: 1}, {name: second, tick: 20}, {name: both, tick: 40}]}]

  a message reaches allies within its range after its delay, and says where the enemy is:
    world:
      <<: *base
      archetypes:
        npc: {brain: own, faction: town}
        blind: {brain: helper, faction: town, senses: {sight: 0, memory: 20}}
        stranger: {extends: blind, faction: other}
      spawns:
        - {archetype: npc, key: a, at: [0, 0, 0]}
        - {archetype: blind, key: near, at: [-14, 0, 0]}
        - {archetype: blind, key: far, at: [-16, 0, 5]}
        - {archetype: stranger, key: stranger, at: [-5, 0, 0]}
      brains:
        own:
          states: {only: {transitions: [{on: sighted, do: {send: {message: help, range: 15, delay: 1, about: enemy}}}]}}
        helper:
          states:
            idle: {transitions: [{on: help, to: coming}]}
            coming: {do: {chase: event.help.subject}}
    inputs:
      - {at: 0, setActor: {key: p1, position: [0, 0, 20]}}
      - {at: 0.5, setActor: {key: p1, position: [80, 0, -80]}}
    expect:
      - {at: 1, npc: near, state: idle}
      - {at: 1.05, npc: near, state: coming, target: p1, that: event.help.source.distance < 15}
      - {at: 12, npc: near, near: [0, 0, 20], within: 1.2}
      - {always: {npc: far, state: idle}}
      - {always: {npc: stranger, state: idle}}

  a message or a signal can be for a squad, or for those near a place:
    world:
      <<: *base
      signals: [speak]
      spawns:
        - {archetype: npc, key: a, at: [0, 0, 0], squad: red}
        - {archetype: npc, key: mate, at: [5, 0, 0], squad: red}
        - {archetype: npc, key: other, at: [-5, 0, 0], squad: blue}
      brains:
        own:
          vars: {heard: 0}
          states:
            only:
              transitions:
                - {on: speak, do: {send: {message: word, audience: squad, value: 1}}}
                - {on: word, do: {add: {heard: event.word.value}}}
    inputs:
      - {at: 1, signal: {name: speak, npc: a}}
      - {at: 2, signal: {name: word, squad: blue, value: 10}}
      - {at: 3, signal: {name: word, position: [4, 0, 0], radius: 5, value: 100}}
    expect:
      - {npc: a, that: heard == 100}
      - {npc: mate, that: heard == 101}
      - {npc: other, that: heard == 10}
