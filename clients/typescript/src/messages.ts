/** Names the protocol's messages in their plain form. The schema has a comment on each field. */
import { toBinary } from "@bufbuild/protobuf";
import type * as commands from "./generated/throng/v1/commands_pb.js";
import * as connection from "./generated/throng/v1/connection_pb.js";
import type * as debug from "./generated/throng/v1/debug_pb.js";
import type * as events from "./generated/throng/v1/events_pb.js";
import type * as geometry from "./generated/throng/v1/geometry_pb.js";
import type * as requests from "./generated/throng/v1/requests_pb.js";
import type * as scenery from "./generated/throng/v1/scenery_pb.js";
import type * as snapshots from "./generated/throng/v1/snapshots_pb.js";
import type * as zones from "./generated/throng/v1/zones_pb.js";
import { fromPlain, type Received, type Written } from "./plain.js";

/** Without the fields that only a server may set. */
export type Command = Omit<Written<commands.Command>, "tick" | "borderLetter" | "zoneStatus">;
export type Request = Omit<Written<requests.Request>, "id">;
export type Subscription = Written<connection.Subscribe>;
export type Listen = Written<connection.Listen>;
export type Hello = Written<connection.Hello>;

export type Acknowledgement = Received<connection.Acknowledgement>;
export type Bounds = Received<geometry.Bounds>;
export type EntityNews = Received<snapshots.Entity>;
export type InstanceInfo = Received<snapshots.InstanceInfo>;
export type Layer = Received<snapshots.Layer>;
export type Listening = Received<connection.Listening>;
export type Packed = Received<snapshots.Packed>;
export type Reply = Received<requests.Reply>;
export type Segment = Received<snapshots.Segment>;
export type ServerMessage = Received<connection.ServerMessage>;
export type Snapshot = Received<snapshots.Snapshot>;
export type Stats = Received<connection.Stats>;
export type TickEvents = Received<events.TickEvents>;
export type Traversal = Received<snapshots.Traversal>;
export type Vec3 = Received<geometry.Vec3>;
export type Welcome = Received<connection.Welcome>;
export type Zone = Received<zones.Zone>;
export type ZoneMap = Received<zones.ZoneMap>;
/** The schema's `Worker`, whose name browsers and Node have taken. */
export type ZoneWorker = Received<zones.Worker>;

// The answers in a reply, and their parts.
export type Clock = Received<requests.Clock>;
export type Inspection = Received<requests.Inspection>;
export type Path = Received<requests.Path>;
export type Recollection = Received<requests.Recollection>;
export type Acquaintance = Received<debug.Acquaintance>;
export type BrainNode = Received<debug.BrainNode>;
export type Candidate = Received<debug.Candidate>;
export type Check = Received<debug.Check>;
export type Decision = Received<debug.Decision>;
export type Explanation = Received<debug.Explanation>;
export type LogOverview = Received<debug.LogOverview>;
export type Mark = Received<debug.Mark>;
export type Portrait = Received<debug.Portrait>;
export type Reading = Received<debug.Reading>;
export type Fixture = Received<scenery.Fixture>;
export type Landmarks = Received<scenery.Landmarks>;
export type OffMeshLink = Received<scenery.OffMeshLink>;
export type SurfacePage = Received<scenery.SurfacePage>;
export type TacticalPoint = Received<scenery.TacticalPoint>;

/** The schema's `Event`, with its place in the server's history. */
export type WorldEvent = Received<events.Event> & {
  /** With `timeline`, what a later `listen` needs to go on after it. */
  number: number;
  timeline: bigint;
  tick: number;
  instance: string;
};

/** Writes one frame to the connection. */
export type Write = (frame: Uint8Array) => void;

export function frameOf(message: Written<connection.ClientMessage>): Uint8Array {
  const schema = connection.ClientMessageSchema;
  return toBinary(schema, fromPlain(schema, message));
}
