// Orders a new NPC to walk to a player, and tells what happens: node walk.js [URL] [ARCHETYPE]
import { Client, Encoding, EventKind } from "@throng/client";

const [url = "ws://127.0.0.1:7421/ws", archetype = "rabbit"] = process.argv.slice(2);
const client = new Client({ url, name: "example" });

const orderEnded = new Promise((resolve, reject) => {
  client.on("error", reject);
  client.on("event", (event) => {
    if (event.key !== "guide") return;
    console.log(`tick ${event.tick}: guide ${EventKind[event.kind]}`);
    if (event.kind === EventKind.ORDER_DONE || event.kind === EventKind.ORDER_FAILED) resolve();
  });
});
client.listen();
client.subscribe({ encoding: Encoding.PACKED, around: [{ entity: { key: "ada" }, radius: 40 }] });

const { nearest } = await client.request({ nearest: { point: {}, radius: 250 } });
const here = nearest.point;
const { results } = await client.send([
  { setActor: { key: "ada", position: here } },
  { spawn: { key: "guide", archetype, position: { ...here, x: here.x + 5 }, radius: 3 } },
  { order: { npc: { key: "guide" }, moveTo: here } },
]);
const refused = results.find((result) => result.refusal);
if (refused) throw new Error(refused.refusal);

await orderEnded;
console.log(`ada sees ${client.mirror().entities.size} entities`);
await client.send([{ despawn: { key: "guide" } }, { despawn: { key: "ada" } }]);
await client.close();
