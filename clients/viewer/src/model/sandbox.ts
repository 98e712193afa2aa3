/** What a click on the ground does to a live world, and the other commands that the page sends. */
import type { Vec3 } from "@throng/client";
import { Cell, whenever } from "./cell.js";
import { commandHindrance } from "./hindrances.js";
import { Player } from "./player.js";
import type { Surroundings } from "./playhead.js";

export type Tool = "select" | "drop" | "spawn";

export class Sandbox {
  readonly tool = new Cell<Tool>("select");
  readonly archetype = new Cell("");
  readonly count = new Cell(1);
  readonly player: Player;
  readonly #around: Surroundings;

  constructor(around: Surroundings) {
    const { session, feed } = around;
    this.#around = around;
    this.player = new Player(around);
    whenever([session.status, feed.isPast], () => (this.tool.value = "select"));
    whenever([feed.info], () => {
      const archetypes = feed.info.value?.archetypes ?? [];
      if (!archetypes.includes(this.archetype.value)) {
        this.archetype.value = archetypes.at(0) ?? "";
      }
    });
  }

  get hindrance(): string {
    return commandHindrance(this.#around.session, this.#around.feed.isPast.value);
  }

  get hasPlayer(): boolean {
    return this.player.id.value !== 0 && !this.hindrance;
  }

  /** Takes up a tool, or puts it down again. */
  toggle(tool: Tool): void {
    this.tool.value = this.tool.value === tool || this.hindrance ? "select" : tool;
  }

  useAt(position: Vec3): void {
    const { session, options } = this.#around;
    const tool = this.tool.value;
    this.tool.value = "select";
    if (tool === "drop") {
      this.#attempt(this.player.drop(position));
    } else if (tool === "spawn") {
      const count = this.count.value;
      const spawn = { archetype: this.archetype.value, position, count, radius: Math.sqrt(count) };
      this.#attempt(session.command({ instance: options.instance.value, spawn }));
    } else if (this.hasPlayer) {
      this.#attempt(this.player.walkTo(position));
    }
  }

  hit(selected: number): void {
    if (this.hasPlayer) {
      this.#attempt(this.player.hit(selected));
    }
  }

  removePlayer(): void {
    this.#attempt(this.player.remove());
  }

  setDoor(key: string, open: boolean): void {
    const { session, options } = this.#around;
    this.#attempt(session.command({ instance: options.instance.value, setDoor: { key, open } }));
  }

  #attempt(work: Promise<unknown>): void {
    const { session, clock } = this.#around;
    if (!clock.isRunning) {
      session.tell("The world stands still, so this waits for its next tick.");
    }
    work.catch(session.complain);
  }
}
