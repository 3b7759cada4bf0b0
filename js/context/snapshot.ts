// Notices a message that was edited in place, without copying or hashing its text.
import { hasFields, opened } from "../formats/instances.js";
import { type Fields, Malformed } from "../formats/shape.js";

/** A value's keys and leaves in visiting order. Strings are shared with the value, not copied. */
export type Snapshot = unknown[];

const MAX_DEPTH = 100;
const OBJECT = Symbol("object");
const ARRAY = Symbol("array");
const INSTANCE = Symbol("instance");
const END = Symbol("end");

export function takeSnapshot(value: unknown): Snapshot {
  // A copy has none of the spare capacity that pushing leaves.
  return record(value, [], 0).slice();
}

/** Whether the value has to be made `plain` before a format can read it. */
export const hasInstances = (snapshot: Snapshot): boolean => snapshot.includes(INSTANCE);

function record(value: unknown, into: Snapshot, depth: number): Snapshot {
  if (depth > MAX_DEPTH) throw new Malformed("", `nested at most ${MAX_DEPTH} deep, with no cycle`, value);
  if (Array.isArray(value)) {
    into.push(ARRAY, value.length);
    for (const item of value) record(item, into, depth + 1);
  } else if (typeof value === "object" && hasFields(value)) {
    const open = opened(value);
    if (open !== value) {
      into.push(INSTANCE);
      return record(open, into, depth + 1);
    }
    into.push(OBJECT);
    for (const key in value) {
      into.push(key);
      record(value[key], into, depth + 1);
    }
    into.push(END);
  } else {
    into.push(value);
  }
  return into;
}

export function matches(value: unknown, snapshot: Snapshot): boolean {
  return match(value, snapshot, 0) === snapshot.length;
}

/** Returns the position after `value` in the snapshot, or -1. */
function match(value: unknown, snapshot: Snapshot, start: number): number {
  const expected = snapshot[start];
  let at = start + 1;
  if (typeof value !== "object" || value === null) return value === expected ? at : -1;
  if (Array.isArray(value)) {
    if (expected !== ARRAY || snapshot[at++] !== value.length) return -1;
    for (let index = 0; index < value.length && at >= 0; index++) at = match(value[index], snapshot, at);
    return at;
  }
  if (expected !== OBJECT) {
    if (expected === INSTANCE) return match(opened(value as Fields), snapshot, at);
    return value === expected ? at : -1;
  }
  for (const key in value) {
    if (snapshot[at++] !== key) return -1;
    const field = (value as Record<string, unknown>)[key];
    if (typeof field === "string") {
      if (field !== snapshot[at++]) return -1;
    } else {
      at = match(field, snapshot, at);
      if (at < 0) return -1;
    }
  }
  return snapshot[at] === END ? at + 1 : -1;
}
