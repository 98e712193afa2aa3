/**
 * Turns Protobuf messages into plain objects and back, so that no caller depends on the Protobuf
 * runtime. As in Protobuf JSON, the member of a oneof is a field like any other. Integers are
 * numbers, but for the `fixed64` hashes and timelines, which use all their bits.
 */
import { ScalarType } from "@bufbuild/protobuf";
import type { DescField, DescMessage, Message, MessageShape } from "@bufbuild/protobuf";
import { isFieldError, reflect, type ReflectMessage } from "@bufbuild/protobuf/reflect";

type Fixed64Name = "hash" | "timeline";
type Oneof = { case: string | undefined };
type Members<M> = Extract<M[keyof M], { case: string; value: unknown }>;
type Ordinary<M, K extends keyof M> = K extends keyof Message
  ? never
  : M[K] extends Oneof
    ? never
    : K;

/** A message as it is received: a field with no presence has its zero if it was not sent. */
export type Received<T> = T extends bigint
  ? number
  : T extends (infer Item)[]
    ? Received<Item>[]
    : T extends Message
      ? { [K in keyof T as Ordinary<T, K>]: K extends Fixed64Name ? T[K] : Received<T[K]> } & {
          [M in Members<T> as M["case"]]?: Received<M["value"]>;
        }
      : T;

/** A message as it is written: any field may be left out. */
export type Written<T> = T extends bigint
  ? number | bigint
  : T extends (infer Item)[]
    ? readonly Written<Item>[]
    : T extends Message
      ? { [K in keyof T as Ordinary<T, K>]?: Written<T[K]> } & {
          [M in Members<T> as M["case"]]?: Written<M["value"]>;
        }
      : T;

type Fields = Record<string, unknown>;

export function toPlain<D extends DescMessage>(schema: D, message: MessageShape<D>) {
  return plainFields(schema, message) as Received<MessageShape<D>>;
}

/** Throws a TypeError for an unknown field, a value of the wrong type, or two of one oneof. */
export function fromPlain<D extends DescMessage>(schema: D, plain: Written<MessageShape<D>>) {
  try {
    return filled(schema, plain).message as MessageShape<D>;
  } catch (error) {
    const field = isFieldError(error) ? `${error.field().toString()}: ` : "";
    throw new TypeError(field + (error as Error).message, { cause: error });
  }
}

function plainFields(schema: DescMessage, message: Fields): Fields {
  const plain: Fields = {};
  for (const member of schema.members) {
    const value = message[member.localName];
    if (member.kind === "oneof") {
      const chosen = value as { case?: string; value: unknown };
      if (chosen.case !== undefined) {
        plain[chosen.case] = plainValue(schema.field[chosen.case], chosen.value);
      }
    } else if (member.fieldKind === "list") {
      plain[member.localName] = (value as unknown[]).map((item) => plainValue(member, item));
    } else if (value !== undefined) {
      plain[member.localName] = plainValue(member, value);
    }
  }
  return plain;
}

function plainValue(field: DescField, value: unknown): unknown {
  if (field.message) {
    return plainFields(field.message, value as Fields);
  }
  return typeof value === "bigint" && field.scalar !== ScalarType.FIXED64 ? Number(value) : value;
}

function filled(schema: DescMessage, plain: unknown): ReflectMessage {
  if (typeof plain !== "object" || plain === null || Array.isArray(plain)) {
    throw new Error(`${schema.name} must be an object`);
  }
  const message = reflect(schema);
  for (const [name, value] of Object.entries(plain)) {
    if (!Object.hasOwn(schema.field, name)) {
      throw new Error(`${schema.name} has no field "${name}"`);
    }
    if (value !== undefined) {
      fill(message, schema.field[name], value);
    }
  }
  return message;
}

function fill(message: ReflectMessage, field: DescField, value: unknown): void {
  const convert = (item: unknown) => (field.message ? filled(field.message, item) : item);
  const rival = field.oneof && message.oneofCase(field.oneof);
  if (rival) {
    throw new Error(`${field.parent.name} takes "${rival.localName}" or "${field.localName}"`);
  }
  if (field.fieldKind === "list") {
    if (!Array.isArray(value)) {
      throw new Error(`"${field.localName}" of ${field.parent.name} must be an array`);
    }
    const list = message.get(field);
    value.forEach((item) => list.add(convert(item)));
  } else if (field.fieldKind === "map") {
    const map = message.get(field);
    Object.entries(value as Fields).forEach(([key, item]) => map.set(key, convert(item)));
  } else {
    message.set(field, convert(value));
  }
}
