/** A command on its way through a cluster, and the entity by which it is routed. */
import { toBinary } from "@bufbuild/protobuf";
import type { ClusterResult } from "./cluster_options.js";
import { CommandSchema } from "./generated/throng/v1/commands_pb.js";
import type { Command } from "./messages.js";
import { maxBatchBytes } from "./outbox.js";
import { fromPlain } from "./plain.js";

/** Room for a command's tag and length, and for an actor's id that may be added to it. */
const wrappingBytes = 16;

export interface Parcel {
  command: Command;
  /** The most that it takes in a batch. */
  bytes: number;
}

export interface Errand extends Parcel {
  resolve(result: ClusterResult): void;
  reject(error: Error): void;
}

/** Throws as `Client.send` rejects, so that a faulty command cannot fail those batched with it. */
export function parcelOf(command: Command): Parcel {
  const bytes = toBinary(CommandSchema, fromPlain(CommandSchema, command)).length + wrappingBytes;
  if (bytes > maxBatchBytes) {
    throw new RangeError(`a command of ${bytes} bytes is over the limit of 1 MiB`);
  }
  return { command: structuredClone(command), bytes };
}

interface Named {
  id?: number | bigint;
  key?: string;
}

/** Names the entity that a command changes or makes. Undefined if there is none. */
export function subjectOf(command: Command): string | undefined {
  const { key, id } = entityOf(command) ?? {};
  return key === undefined ? id?.toString() : `key ${key}`;
}

function entityOf(command: Command): Named | undefined {
  const { setActor, despawn, spawn, changeThreat } = command;
  if (spawn) {
    return { key: spawn.key };
  }
  if (changeThreat?.seconds !== undefined) {
    return changeThreat.source;
  }
  const action = Object.values(command).find((field) => typeof field === "object") as
    { npc?: Named; target?: Named } | undefined;
  return setActor ?? despawn ?? action?.npc ?? action?.target;
}
