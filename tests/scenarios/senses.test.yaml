world: &base
  map: ../../navdata/examples/field.obj
  factions: {wild: {hostile: [players]}}
  archetypes: {npc: {brain: own, faction: wild, senses: {sight: 20, hearing: 5, memory: 4}}}
  spawns: [{archetype: npc, key: a, at: [50, 0, 36], yaw: 0}]
  brains:
    own:
      states:
        only:
          transitions:
            - {on: sighted, do: {emit: {event: sighted, target: event.sighted.source}}}
            - {on: lost, do: {emit: lost}}
            - {on: noise, do: {emit: {event: heard, value: event.noise.position.z}}}
            - {on: hit, do: {emit: {event: hit, target: last_attacker, value: event.hit.value}}}

scenarios:
  a wall hides one who is silent, even within hearing:
    inputs: [{setActor: {key: p1, position: [50, 0, 41.5]}}, {order: {npc: a, moveTo: [50, 0, 39]}}]
    expect: [{never: {npc: a, that: enemy}, until: 3}]

  a noise passes the wall as far as its loudness allows, and gives away where its source was:
    inputs:
      - {at: 0, setActor: {key: p1, position: [50, 0, 45]}}
      - {at: 1, noise: {source: p1, loudness: 1.7}}
      - {at: 2, noise: {source: p1, loudness: 1.9}}
      - {at: 2.5, setActor: {key: p1, position: [55, 0, 50]}}
    expect:
      - {event: {name: heard}, count: 1}
      - {at: 2, event: {name: heard, value: 45}}
      - {at: 3, npc: a, that: enemy.position.z == 45 and not enemy.visible}
      - {never: {event: {name: [sighted, lost]}}}

  the memory of a lost enemy stays where it was, and fades:
    inputs:
      - {at: 0, setActor: {key: p1, position: [50, 0, 26]}}
      - {at: 1, setActor: {key: p1, position: [50, 0, 45]}}
    expect:
      - {at: 0.5, npc: a, that: enemy.visible and enemy.certainty == 1 and count(remembered) == 0}
      - {events: [{name: sighted, target: p1, tick: 1}, {name: lost, tick: 20}]}
      - {always: {npc: a, that: enemy.position.z == 26 and enemies_near(99) == 0}, after: 1, until: 4.9}
      - {at: 2, npc: a, that: enemy.certainty == 0.75 and count(remembered) == 1}
      - {at: 5, npc: a, that: not enemy}

  stealth shortens sight, and detection undoes some of it:
    world:
      <<: *base
      archetypes:
        npc: {brain: own, faction: wild, senses: {sight: 20, hearing: 1}}
        hound: {extends: npc, senses: {detection: 0.5}}
      spawns: [{archetype: npc, key: a, at: [-1, 0, 0]}, {archetype: hound, key: b, at: [1, 0, 0]}]
    inputs:
      - {at: 0, setActor: {key: p1, position: [0, 0, 13], stealth: 0.8}}
      - {at: 1, setActor: {key: p1, position: [0, 0, 11]}}
      - {at: 2, setActor: {key: p1, position: [0, 0, 3.5]}}
      - {at: 3, setActor: {key: p1, stealth: 1}}
    expect:
      - {at: 0.9, faction: wild, that: not enemy}
      - {at: 1.9, npc: a, that: not enemy}
      - {at: 1.9, npc: b, that: enemy}
      - {at: 2.9, faction: wild, that: enemy.visible}
      - {at: 3.3, npc: a, that: not enemy.visible}

  a blow from the dark gives away the attacker, even one that was no enemy:
    world: {<<: *base, factions: {wild: {}}}
    inputs:
      - {at: 0, setActor: {key: p1, position: [0, 0, 0]}}
      - {at: 1, damage: {source: p1, target: a, amount: 7}}
      - {at: 2, setActor: {key: p1, position: [-50, 0, 0]}}
    expect:
      - {at: 1, event: {name: hit, target: p1, value: 7}}
      - {at: 3, npc: a, that: last_attacker == enemy and last_attacker.position.x == 0}
      - {at: 5.1, npc: a, that: not last_attacker and not enemy}

  it keeps track of as many as it has attention for, the nearest first:
    world:
      <<: *base
      archetypes: {npc: {brain: own, faction: wild, senses: {attention: 2, hearing: 1}}}
      spawns: [{archetype: npc, key: a, at: [0, 0, 0]}]
    inputs:
      - {at: 0, setActor: {key: p1, position: [0, 0, 9], hp: 1}}
      - {at: 0, setActor: {key: p2, position: [0, 0, 7], hp: 2}}
      - {at: 1, setActor: {key: p3, position: [0, 0, 20], hp: 0.5}}
      - {at: 2, setActor: {key: p4, position: [0, 0, 4], hp: 4}}
    expect:
      - {at: 1.9, npc: a, that: count(enemies) == 2 and weakest.hp == 1 and nearest.hp == 2}
      - {at: 2.3, npc: a, that: count(enemies) == 2 and weakest.hp == 2 and nearest.hp == 4}

  it acts on what it perceived a reaction time ago:
    world:
      <<: *base
      archetypes: {npc: {brain: own, faction: wild, senses: {reaction: 0.5, hearing: 1}}}
      spawns: [{archetype: npc, key: a, at: [0, 0, 0]}]
    inputs:
      - {at: 1, walk: {key: p1, from: [-10, 0, 5], to: [10, 0, 5], speed: 4}}
      - {at: 4, damage: {target: a, amount: 1}}
    expect:
      - {never: {npc: a, that: enemy}, until: 1.45}
      - always: {npc: a, that: abs(enemy.position.x - (-10 + 4 * (time - 1.5))) < 0.21}
        after: 1.7
        until: 6
      - {at: 4.5, event: {name: hit}}

  a sharp turn shakes off one who is slow to react: &corner
    world: &slow
      <<: *base
      archetypes: {npc: {brain: own, faction: wild, speed: 6, acceleration: 30, senses: {fov: 90, reaction: 1}}}
      spawns: [{archetype: npc, key: a, at: [0, 0, -14], yaw: 0}]
      brains: {own: {tree: {forever: chase}}}
    inputs:
      - {at: 0, walk: {key: p1, from: [0, 0, -10], to: [[0, 0, 20], [3, 0, 19], [3, 0, -40]], speed: 5}}
    expect: [{at: 12, npc: a, from: p1, distance: {min: 15}, that: not enemy.visible}]

  but not one who is quick:
    <<: *corner
    world:
      <<: *slow
      archetypes: {npc: {brain: own, faction: wild, speed: 6, acceleration: 30, senses: {fov: 90}}}
    expect: [{at: 12, npc: a, near: p1, within: 3}]

  selectors go through allies too, and a random choice is even:
    world:
      <<: *base
      spawns:
        - {archetype: npc, key: a, at: [-50, 0, 0]}
        - {archetype: npc, key: hurt, at: [-45, 0, 0]}
        - {archetype: npc, key: well, at: [-52, 0, 0]}
        - {archetype: npc, count: 900, at: [0, 0, 0], radius: 16}
      archetypes: {npc: {brain: own, faction: wild, radius: 0.1}}
      brains: {own: {tree: {watch: random}}}
    inputs:
      - {damage: {target: hurt, amount: 30}}
      - {setActor: {key: p1, position: [0, 0, 0]}}
      - {setActor: {key: p2, position: [5, 0, 0]}}
      - {setActor: {key: p3, position: [0, 0, 9]}}
    expect:
      - {at: 1, npc: a, that: allies_near(3) == 1 and weakest(allies(10)).hp == 70 and nearest(allies(10)).hp == 100}
      - {always: {archetype: npc, target: p3, percent: {min: 29, max: 38}}, until: 1}
