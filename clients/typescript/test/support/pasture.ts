/** The yard as a cluster of two zones, in which nothing moves unless it is told to. */
import type { Cluster, Entity } from "@throng/client";
import { until, type Scene } from "./scene.js";

export const oxHp = 10_000;

/** The ox stands too far east for the west to have a mirror of it. */
const world = `tick_rate: 30
map: {file: yard.obj}
zones:
  areas: {west: {max_x: 0}, east: {min_x: 0}}
  mirror: 12
factions: {players: {}}
archetypes:
  ox: {brain: still, hp: ${oxHp}}
brains:
  still: {tree: stand}
spawns:
  - {archetype: ox, key: ox, at: [17, 0, 0]}
`;

/** A worker for each zone, and a spare for the east. A long lease outlasts a loaded machine's stalls. */
export async function startPasture(scene: Scene, leaseS = 60) {
  const nats = await scene.nats();
  const start = (zone: string) =>
    scene.worker(nats, world, "--zone", zone, "--lease", String(leaseS));
  const west = await start("west");
  const east = await start("east");
  const witnesses = [scene.client(west, { zone: "west" }), scene.client(east, { zone: "east" })];
  await Promise.all(witnesses.map((witness) => witness.ready()));
  const spare = await start("east");
  for (const witness of witnesses) {
    await until(async () => (await witness.zones()).workers.length === 3);
    await witness.close();
  }
  return { west, east, spare };
}

/** Has each zone's client mirror all that is in it. */
export function watch(cluster: Cluster): Cluster {
  cluster.on("zone", (_, client) => client.subscribe({ everything: true }));
  return cluster;
}

/** Each entity with its zone, once the mirrors have all that has been applied. */
export async function census(cluster: Cluster): Promise<(Entity & { zone: string })[]> {
  const found = [];
  for (const { name } of cluster.zones) {
    const client = cluster.client(name);
    const { tick } = await client.send([]);
    await until(() => client.mirror().tick >= tick);
    found.push(...[...client.mirror().entities.values()].map((each) => ({ ...each, zone: name })));
  }
  return found;
}
