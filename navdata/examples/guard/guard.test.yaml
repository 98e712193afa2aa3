world: world.yaml

scenarios:
  it walks between its posts: &patrols
    expect:
      - {by: 6, npc: guard, near: [42, 0, 36]}
      - {after: 6, by: 18, npc: guard, near: [58, 0, 36]}
      - {after: 18, by: 30, npc: guard, near: [42, 0, 36]}
      - {always: {npc: guard, state: patrol}}

  it challenges an intruder once, and kills it: &fights
    inputs:
      - {at: 1, setActor: {key: thief, position: [38, 0, 34], hp: 40}}
      - {at: 10, setActor: {key: second, position: [42, 0, 35], hp: 20}}
    duration: 20
    expect:
      - {event: {kind: emitted, name: say, text: Halt!}, count: 1}
      - {by: 9, event: {kind: died, key: thief, source: guard}}
      - {event: {kind: died, key: second}}
      - {npc: guard, state: patrol}

  it searches where it lost an intruder, and then gives up: &searches
    inputs:
      - {at: 0, setActor: {key: thief, position: [39, 0, 37]}}
      - {at: 1, walk: {key: thief, to: [[39, 0, 42], [61, 0, 42]], speed: 12}}
      - {at: 3, walk: {key: thief, to: [95, 0, 42], speed: 12}}
    expect:
      - {at: 1, npc: guard, state: fight}
      - {by: 6, npc: guard, state: search, near: [39.5, 0, 41.5], within: 2.5}
      - {at: 14, npc: guard, state: patrol}

  it looks into a noise behind the wall: &listens
    inputs: [{at: 1, noise: {position: [50, 0, 45], loudness: 3}}]
    expect:
      - {at: 1.2, npc: guard, state: investigate}
      - {by: 16, npc: guard, near: [50, 0, 45]}
      - {at: 22, npc: guard, state: patrol}

  it retreats when it is badly hurt: &retreats
    inputs:
      - {at: 0, setActor: {key: thief, position: [46, 0, 36]}}
      - {at: 2, damage: {source: thief, target: guard, amount: 80}}
    expect:
      - {at: 2, npc: guard, state: retreat}
      - {by: 12, npc: guard, from: thief, distance: {min: 15}}

  in XML it patrols: {<<: *patrols, world: world-xml.yaml}
  in XML it fights: {<<: *fights, world: world-xml.yaml}
  in XML it searches: {<<: *searches, world: world-xml.yaml}
  in XML it listens: {<<: *listens, world: world-xml.yaml}
  in XML it retreats: {<<: *retreats, world: world-xml.yaml}
