/** Names the protocol's messages in their plain form. The schema has a comment on each field. */
import { toBinary } from "@bufbuild/protobuf";
import type * as commands from "./generated/throng/v1/commands_pb.js";
import * as connection from "./generated/throng/v1/connection_pb.js";
import type * as events from "./generated/throng/v1/events_pb.js";
import type * as geometry from "./generated/throng/v1/geometry_pb.js";
import type * as requests from "./generated/throng/v1/requests_pb.js";
import type * as snapshots from "./generated/throng/v1/snapshots_pb.js";
import { fromPlain, type Received, type Written } from "./plain.js";

export type Command = Omit<Written<commands.Command>, "tick">;
export type Request = Omit<Written<requests.Request>, "id">;
export type Subscription = Written<connection.Subscribe>;
export type Listen = Written<connection.Listen>;
export type Hello = Written<connection.Hello>;

export type Acknowledgement = Received<connection.Acknowledgement>;
export type EntityNews = Received<snapshots.Entity>;
export type InstanceInfo = Received<connection.InstanceInfo>;
export type Layer = Received<connection.Layer>;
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
