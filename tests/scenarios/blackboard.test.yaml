world: &base
  map: ../../navdata/examples/field.obj
  vars: {total: 0, weather: fair}
  squad_vars: {votes: 0}
  archetypes: {npc: {brain: own}}
  spawns: [{archetype: npc, key: a, at: [0, 0, 0]}]
  brains:
    own:
      vars: {count: 1, angry: false, mood: calm, post: [1, 0, 2], friend: nobody, fuse: {timer: 2}}
      tree: stand

scenarios:
  the game sets a variable of each type:
    inputs:
      - {at: 1, setActor: {key: p1, position: [0, 0, 80]}}
      - {at: 1, setVariable: {npc: a, name: count, number: 7}}
      - {at: 1, setVariable: {npc: a, name: angry, flag: true}}
      - {at: 1, setVariable: {npc: a, name: mood, text: fair}}
      - {at: 1, setVariable: {npc: a, name: post, point: [3, 0, 4]}}
      - {at: 1, setVariable: {npc: a, name: friend, entity: p1}}
      - {at: 2, setVariable: {npc: a, name: mood, text: unheard of}}
      - {at: 2, despawn: p1}
      - {at: 2, setActor: {key: takes the row, position: [0, 0, 80]}}
    expect:
      - {at: 0.5, npc: a, that: count == 1 and not angry and mood == 'calm' and post.z == 2 and not friend}
      - {at: 1, npc: a, that: count == 7 and angry and mood == world.weather}
      - {at: 1, npc: a, that: abs(post.distance - 5) < 0.1 and floor(friend.distance) == 80}
      - {at: 2, npc: a, that: mood != 'calm' and mood != 'fair' and mood != '' and not friend}

  a bad command is refused with its reason:
    inputs:
      - {setActor: {key: p1, position: [0, 0, 9]}}
      - {setVariable: {npc: a, name: cout, number: 7}, refused: did you mean 'count'}
      - {setVariable: {npc: a, name: count, flag: true}, refused: give its value as 'number'}
      - {setVariable: {npc: a, name: fuse, number: -1}, refused: from 0 to}
      - {setVariable: {npc: p1, name: count, number: 7}, refused: has no brain}
      - {setVariable: {squad: none, name: votes, number: 7}, refused: no living NPC is in the squad}
      - {signal: {name: hit}, refused: no signal named 'hit'}
      - {noise: {loudness: 2}, refused: needs a position or a source}
      - {answer: {npc: a}, refused: not waiting}
      - {setActor: {key: p1, stealth: 2}, refused: from 0 to 1}
    expect: [{at: 0.5, npc: a, that: count == 1}]

  a timer runs out on its tick, and can be added to:
    world:
      <<: *base
      brains:
        own:
          vars: {fuse: {timer: 2}}
          states:
            lit: {transitions: [{after: 1, do: {add: {fuse: 0.5}}}, {when: fuse == 0, to: burnt}]}
            burnt: {}
    expect: [{at: 49 ticks, npc: a, state: lit, that: fuse == 0.05}, {at: 50 ticks, npc: a, state: burnt}]

  squads have a blackboard each, and all that is added in one tick counts:
    world:
      <<: *base
      archetypes: {npc: {brain: own}}
      spawns:
        - {archetype: npc, count: 600, squad: red}
        - {archetype: npc, key: red, squad: red}
        - {archetype: npc, key: blue, squad: blue}
        - {archetype: npc, key: loner}
      brains: {own: {tree: [{add: {squad.votes: 1, world.total: 2}}, stand]}}
    inputs:
      - {at: 1, setVariable: {squad: blue, name: votes, number: 50}}
      - {at: 2, despawn: blue}
      - {at: 2, spawn: {key: new blue, archetype: npc, position: [0, 0, 0], squad: blue}}
    expect:
      - {at: 1, npc: red, that: squad.votes == 601 and world.total == 1206}
      - {at: 1, npc: blue, that: squad.votes == 50}
      - {at: 1, npc: loner, that: squad.votes == 0}
      - {at: 2, npc: new blue, that: squad.votes == 1}

  archetypes extend one another, and a spawn has the last word:
    world:
      <<: *base
      archetypes:
        beast: {brain: own, hp: 50, vars: {count: 2, mood: wild}}
        angry: {vars: {angry: true, count: 3}, brain: own}
        tiger: {extends: [beast, angry], vars: {post: [9, 0, 9]}}
      spawns: [{archetype: tiger, key: a, vars: {mood: tame}}, {archetype: tiger, key: b}]
    expect:
      - {at: 0, npc: a, hp: 50, that: count == 3 and angry and mood == 'tame' and post.x == 9}
      - {at: 0, npc: b, that: mood == 'wild'}

  a base that two parents share undoes neither, and an empty section undoes nothing:
    world:
      <<: *base
      archetypes:
        beast: {brain: own, hp: 50, vars: {count: 2}}
        many: {extends: beast, vars: {count: 9}}
        tough: {extends: beast, hp: 500}
        first: {extends: [many, tough]}
        second: {extends: [tough, many], vars: }
      spawns: [{archetype: first, key: a}, {archetype: second, key: b}]
    expect:
      - {at: 0, npc: a, hp: 500, that: count == 9}
      - {at: 0, npc: b, hp: 500, that: count == 9}

  a subtree's parameters are read afresh, and can be written:
    world:
      <<: *base
      brains:
        own:
          vars: {sum: 0, other: 0}
          tree:
            - run: {brain: twice, with: {into: sum, amount: sum + 1}}
            - run: {brain: twice, with: {into: other}}
            - stand
        twice:
          vars: {amount: 10}
          tree: [{add: {into: amount}}, {add: {into: amount}}]
    expect: [{at: 0, npc: a, that: sum == 3 and other == 20}]
