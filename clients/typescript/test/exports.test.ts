/** What the package exports. The compiler makes the checks of types, as it builds this file. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { EntityFlag, LinkKind } from "@throng/client";
import type { Command, Entity, Segment, Traversal } from "@throng/client";

await test("each part of an entity has an exported name", () => {
  const link: Traversal = { kind: LinkKind.JUMP, endTick: 2 };
  const segment: Segment = { startTick: 1, endTick: 2 };
  const flags = EntityFlag.STUNNED | EntityFlag.CASTING;
  const parts: Partial<Entity> = { link, segment, flags };
  assert.equal(parts.flags, 1025);
});

await test("the type of a command has none of a cluster's own actions", () => {
  const hasThem: Extract<keyof Command, "borderLetter" | "zoneStatus"> extends never
    ? false
    : true = false;
  assert.equal(hasThem, false);
});
