/** The package's whole public surface. */
export { Client } from "./client.js";
export type { ClientEvents, ClientOptions } from "./client_options.js";
export { Cluster } from "./cluster.js";
export type { ClusterEvents, ClusterOptions, ClusterResult } from "./cluster_options.js";
export type { Entity, Pose } from "./entity.js";
export { ThrongError } from "./error.js";
export { RefusalCode, Encoding, Role } from "./generated/throng/v1/connection_pb.js";
export { EventKind, Reason } from "./generated/throng/v1/events_pb.js";
export { ClockMode, PathStatus } from "./generated/throng/v1/requests_pb.js";
export { Surface } from "./generated/throng/v1/scenery_pb.js";
export { EntityFlag, EntityKind, Gait, LinkKind } from "./generated/throng/v1/snapshots_pb.js";
export type {
  Acknowledgement,
  Acquaintance,
  Bounds,
  BrainNode,
  Candidate,
  Check,
  Clock,
  Command,
  Decision,
  Explanation,
  Fixture,
  Inspection,
  InstanceInfo,
  Landmarks,
  Layer,
  Listen,
  LogOverview,
  Mark,
  OffMeshLink,
  Path,
  Portrait,
  Reading,
  Recollection,
  Reply,
  Request,
  Segment,
  Snapshot,
  Stats,
  Subscription,
  SurfacePage,
  TacticalPoint,
  Traversal,
  Vec3,
  Welcome,
  WorldEvent,
  Zone,
  ZoneMap,
  ZoneWorker,
} from "./messages.js";
export { Mirror } from "./mirror.js";
