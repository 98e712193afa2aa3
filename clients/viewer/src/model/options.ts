/** What the user has chosen to see. */
import { Cell } from "./cell.js";

export const groupings = ["faction", "state", "archetype"] as const;
export type Grouping = (typeof groupings)[number];

export class Options {
  /** Empty for the main world. */
  readonly instance = new Cell("");
  readonly colourBy = new Cell<Grouping>("faction");
  /** Names in the present grouping. */
  readonly hiddenGroups = new Cell<ReadonlySet<string>>(new Set());
  readonly showsLevel = new Cell(true);
  readonly showsNavmesh = new Cell(false);
  readonly showsFixtures = new Cell(true);
  readonly showsPoints = new Cell(false);
  /** The layer of influence to draw, or empty. */
  readonly heat = new Cell("");
  /** Nothing above this height is drawn. */
  readonly cut = new Cell(Infinity);
  readonly marksOnlySelected = new Cell(false);

  constructor() {
    this.colourBy.watch(() => (this.hiddenGroups.value = new Set()));
  }
}
