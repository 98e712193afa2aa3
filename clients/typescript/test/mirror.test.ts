/** The mirror on snapshots that are written out here, against values that are worked by hand. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { LinkKind, Mirror, type InstanceInfo, type Snapshot } from "@throng/client";

const info: InstanceInfo = {
  instance: "",
  world: "",
  archetypes: ["wolf", "bear"],
  factions: ["wild"],
  states: ["roam", "hunt"],
  layers: [],
  missing: false,
};

function snapshot(tick: number, fields: Partial<Snapshot> = {}): Snapshot {
  return {
    tick,
    instance: "",
    full: false,
    left: [],
    entered: [],
    changed: [],
    deferred: 0,
    ...fields,
  };
}

function mirrorOf(first: Snapshot, ...rest: Snapshot[]): Mirror {
  const mirror = new Mirror();
  mirror.describe(info, 20);
  [{ ...first, full: true }, ...rest].forEach((each) => mirror.apply(each));
  return mirror;
}

function at(x: number, y = 0, z = 0) {
  return { x, y, z };
}

function packed(count: number, bits: string, { stride = 0, precision = 0 } = {}) {
  const bytes = bits.replaceAll(" ", "").match(/.{1,8}/g) ?? [];
  const columns = Uint8Array.from(bytes, (byte) => parseInt(byte.padEnd(8, "0"), 2));
  return { count, stride, precision, columns };
}

await test("a pose between two snapshots is mixed, and turns the shorter way round", () => {
  const mirror = mirrorOf(
    snapshot(10, { entered: [{ id: 7, position: at(0, 2, 8), yaw: 170 }] }),
    snapshot(14, { changed: [{ id: 7, position: at(4, 0, 0), yaw: -150 }] }),
  );
  assert.deepEqual(mirror.poseAt(7, 10.5), { position: at(0.5, 1.75, 7), yaw: 175 });
  assert.deepEqual(mirror.poseAt(7, 12), { position: at(2, 1, 4), yaw: -170 });
  assert.deepEqual(mirror.poseAt(7, 3), { position: at(0, 2, 8), yaw: 170 });
  assert.deepEqual(mirror.poseAt(7, 99), { position: at(4), yaw: -150 });
  assert.equal(mirror.poseAt(8, 12), undefined);
});

await test("a full snapshot of an earlier tick leaves nothing of the later ones", () => {
  const mirror = mirrorOf(
    snapshot(50, { entered: [{ id: 7, position: at(50) }, { id: 8 }] }),
    snapshot(10, { full: true, entered: [{ id: 7, position: at(10) }] }),
    snapshot(12, { changed: [{ id: 7, position: at(14) }] }),
  );
  assert.equal(mirror.tick, 12);
  assert.deepEqual([...mirror.entities.keys()], [7]);
  assert.deepEqual(mirror.poseAt(7, 11)?.position, at(12));
  assert.deepEqual(mirror.poseAt(7, 50)?.position, at(14));
});

await test("one that is not mentioned stood still, unless news was deferred", () => {
  const xAt = (tick: number, deferred: number) =>
    mirrorOf(
      snapshot(0, { entered: [{ id: 1, position: at(0) }] }),
      snapshot(6, { deferred }),
      snapshot(8, { changed: [{ id: 1, position: at(16) }] }),
    ).poseAt(1, tick)?.position.x;
  assert.deepEqual([xAt(4, 0), xAt(7, 0)], [0, 8]);
  assert.deepEqual([xAt(4, 1), xAt(7, 1)], [8, 14]);
});

await test("the last four poses are kept", () => {
  const mirror = mirrorOf(
    snapshot(0, { entered: [{ id: 1, position: at(0) }] }),
    ...[1, 2, 3, 4, 5].map((n) => snapshot(n, { changed: [{ id: 1, position: at(n * n) }] })),
  );
  const xs = [1, 2.5, 3.5, 4.5].map((tick) => mirror.poseAt(1, tick)?.position.x);
  assert.deepEqual(xs, [4, 6.5, 12.5, 20.5]);
});

await test("an entity follows its segment, and the one before that for earlier moments", () => {
  const east = { from: at(0), to: at(8), startTick: 0, endTick: 16 };
  const south = { from: at(4), to: at(4, 0, 2), startTick: 8, endTick: 12 };
  const mirror = mirrorOf(snapshot(0, { entered: [{ id: 1, segment: east }] }), snapshot(4));
  assert.deepEqual([mirror.find(1)?.position, mirror.find(1)?.velocity], [at(2), at(10)]);
  mirror.apply(snapshot(8, { changed: [{ id: 1, segment: south }] }));
  assert.deepEqual(mirror.poseAt(1, 6)?.position, at(3));
  assert.deepEqual(mirror.poseAt(1, 9)?.position, at(4, 0, 0.5));
  mirror.apply(snapshot(30));
  assert.deepEqual([mirror.find(1)?.position, mirror.find(1)?.velocity], [at(4, 0, 2), at(0)]);
});

await test("packed columns count by rising id, and carry velocity and rise", () => {
  // The columns of ids 3 and 9: gap 0 0, dvx 0 -1, dvz 0 0, dx 1 3, dz 0 -2, dy 0 2, dyaw 0 -1.
  const entering = "1 1  1 010  1 1  011 00111  1 00100  1 00101  1 010";
  const mirror = mirrorOf(
    snapshot(1, {
      entered: [{ id: 9 }, { id: 3 }],
      packed: packed(2, entering, { precision: 0.5 }),
    }),
  );
  assert.deepEqual(mirror.poseAt(9, 1), { position: at(1.5, 1, -1), yaw: -1 });
  assert.deepEqual(mirror.find(9)?.velocity, at(-5));
  // Id 9 alone, with dy 1 and dyaw 2. Its x gains floor((-1 * 400 + 128) / 256) = -2 steps.
  mirror.apply(snapshot(2, { packed: packed(1, "010 1 1 1 1 011 00101", { stride: 400 }) }));
  assert.deepEqual(mirror.poseAt(9, 2), { position: at(0.5, 1.5, -1), yaw: 1 });
  mirror.apply(snapshot(3, { packed: packed(1, "010 1 1 1 1 1 1", { stride: 128 }) }));
  assert.deepEqual(mirror.find(9)?.position, at(0.5, 2, -1));
  assert.deepEqual(mirror.find(3)?.position, at(0.5));
});

await test("packed codes of every length are read", () => {
  for (let zeros = 1; zeros <= 31; zeros++) {
    const longest = "0".repeat(zeros) + "1".repeat(zeros + 1);
    const columns = packed(1, `1 1 1 ${longest} 010 1 1`, { precision: 1 });
    const mirror = mirrorOf(snapshot(1, { entered: [{ id: 1 }], packed: columns }));
    assert.deepEqual(mirror.find(1)?.position, at(2 ** zeros - 1, 0, -1));
  }
});

await test("numbers become names, and a link with no kind is none", () => {
  const link = { kind: LinkKind.JUMP, endTick: 9 };
  const mirror = mirrorOf(
    snapshot(1, { entered: [{ id: 1, key: "b", archetype: 1, faction: 1, link }, { id: 2 }] }),
  );
  const bear = mirror.find("b");
  assert.deepEqual([bear?.archetype, bear?.faction, bear?.state], ["bear", "", "roam"]);
  assert.deepEqual(bear?.link, link);
  mirror.apply(
    snapshot(2, { changed: [{ id: 1, state: 1, link: { ...link, kind: LinkKind.UNSPECIFIED } }] }),
  );
  assert.deepEqual([bear.state, bear.link], ["hunt", undefined]);
  assert.equal(mirror.find(""), undefined);
});

await test("a damaged snapshot is a clear error, after which only a full one is taken", () => {
  const faults: [Partial<Snapshot>, RegExp][] = [
    [{ left: [2] }, /tick 2 .* entity 2 leaves, but never entered/],
    [{ entered: [{ id: 1 }] }, /entity 1 enters twice/],
    [{ changed: [{ id: 2 }] }, /entity 2 changes, but never entered/],
    [{ packed: packed(2 ** 32 - 1, "1") }, /more entities move than there are/],
    [{ packed: packed(1, "010 111111") }, /an entity moves that never entered/],
    [{ packed: packed(1, "111111") }, /damaged or cut short/],
    [{ packed: packed(1, "111111 01") }, /damaged or cut short/],
    [{ packed: packed(1, `1 ${"0".repeat(32)} ${"1".repeat(40)}`) }, /damaged or cut short/],
    [{ full: true, entered: [{ id: 1 }], packed: packed(1, "1111111") }, /no precision/],
  ];
  const first = snapshot(1, {
    entered: [{ id: 1 }],
    packed: packed(1, "1111111", { precision: 1 }),
  });
  for (const [fields, message] of faults) {
    const mirror = mirrorOf(first);
    assert.throws(() => mirror.apply(snapshot(2, fields)), { name: "ThrongError", message });
    assert.equal(mirror.entities.size, 0);
    assert.throws(() => mirror.apply(snapshot(3)), /no full one has come/);
    mirror.apply({ ...first, full: true });
    assert.equal(mirror.entities.size, 1);
  }
});
