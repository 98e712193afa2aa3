world: world.yaml

scenarios:
  it fetches the axe, chops, cooks and eats, and then puts the axe back:
    expect:
      - {at: 2, npc: ada, state: fetch_axe}
      - {at: 8, npc: ada, state: chop, that: has_axe and not world.axe_in_shed}
      - by: 26
        events: [{kind: emitted, name: chop}, {kind: emitted, name: cook}, {kind: emitted, name: eat}]
      - {at: 28, npc: ada, state: return_axe, that: not has_meal and not has_wood}
      - {at: 40, npc: ada, state: idle, that: world.axe_in_shed}
      - {never: {npc: ada, state: gather_sticks}}
      - {after: 80, by: 90, npc: ada, state: fetch_axe}

  it plans again when the axe is taken:
    inputs: [{at: 2, setVariable: {name: axe_in_shed, flag: false}}]
    expect:
      - {at: 1.9, npc: ada, state: fetch_axe}
      - {at: 2.3, npc: ada, state: gather_sticks}
      - {by: 32, events: [{kind: emitted, name: gather}, {kind: emitted, name: eat}]}
      - {never: {npc: ada, that: has_axe}}

  it plans again when it cannot get to the axe:
    inputs: [{at: 0, setObstacle: {key: rubble, position: [15, 0, 0], radius: 5}}]
    expect:
      - {by: 9, npc: ada, state: gather_sticks}
      - {by: 42, event: {kind: emitted, name: eat}}

  of two who want the one axe, the slower gathers sticks:
    inputs: [{at: 0, spawn: {key: bo, archetype: villager, position: [-6, 0, 5]}}]
    expect:
      - {at: 2, archetype: villager, state: fetch_axe}
      - {at: 7, npc: ada, state: chop}
      - {at: 7, npc: bo, state: gather_sticks}
