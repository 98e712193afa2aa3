/** All that the page knows, with no thought of how it is drawn. */
import { Cell, whenever } from "./cell.js";
import { Chronicle } from "./chronicle.js";
import { Feed } from "./feed.js";
import { Options } from "./options.js";
import { Playhead } from "./playhead.js";
import { Sandbox } from "./sandbox.js";
import { Scenery } from "./scenery.js";
import { ServerClock } from "./server_clock.js";
import { Session } from "./session.js";
import { Subject } from "./subject.js";
import { Viewpoint } from "./viewpoint.js";
import { Zones } from "./zones.js";

export class Model {
  readonly session = new Session();
  readonly zones = new Zones(this.session);
  readonly options = new Options();
  readonly viewpoint = new Viewpoint();
  /** An entity's id, or 0. */
  readonly selected = new Cell(0);
  readonly feed = new Feed(this.session, this.options);
  readonly clock = new ServerClock(this.session, this.feed);
  readonly chronicle = new Chronicle(this.session, this.options, this.feed, this.selected);
  readonly playhead: Playhead = new Playhead(this);
  readonly scenery: Scenery = new Scenery(this, this.playhead, this.viewpoint);
  readonly subject: Subject = new Subject(this, this.playhead, this.selected);
  readonly sandbox: Sandbox = new Sandbox(this);

  constructor() {
    this.options.instance.watch(() => {
      this.selected.value = this.viewpoint.followed.value = 0;
      this.options.cut.value = Infinity;
    });
    this.selected.watch(() => {
      if (this.viewpoint.followed.value !== this.sandbox.player.id.value) {
        this.viewpoint.followed.value = 0;
      }
    });
    whenever([this.feed.info], () => {
      const info = this.feed.info.value;
      if (info?.bounds && !info.missing && info.instance !== this.viewpoint.placedFor) {
        this.viewpoint.placedFor = info.instance;
        this.viewpoint.frame(info.bounds);
      }
    });
  }

  /** Selects an entity, and brings the camera to follow it. */
  reveal(id: number): void {
    this.selected.value = id;
    if (id !== 0) {
      this.viewpoint.followed.value = id;
      this.viewpoint.approach(
        this.feed.mirror.value.find(id)?.position ?? this.viewpoint.pose.value,
      );
    }
  }

  /** Follows the selected entity or else the player, or stops following. */
  toggleFollow(): void {
    const id = this.selected.value || this.sandbox.player.id.value;
    const entity = this.feed.mirror.value.find(id);
    const begins = entity !== undefined && this.viewpoint.followed.value !== id;
    if (begins) {
      this.viewpoint.approach(entity.position);
    }
    this.viewpoint.followed.value = begins ? id : 0;
  }
}
