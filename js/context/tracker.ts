import { ContextfoldError, describe, guard, invalid } from "../error.js";
import type { Part, Role } from "../formats/format.js";
import { plain } from "../formats/instances.js";
import { type Fields, fields, Malformed } from "../formats/shape.js";
import type { CoreConversation } from "../generated/core.js";
import type { Position } from "../generated/types/Position.js";
import type { Engine } from "../wasm/engine.js";
import { writeParts } from "../wasm/writer.js";
import { hasInstances, matches, type Snapshot, takeSnapshot } from "./snapshot.js";

export interface Reader {
  read(item: Fields, index: number): { role: Role; parts: Part[] };
  /** Where the item is in the request body. */
  path(index: number): string;
}

/** Keeps one of the core's ledgers in step with a list, reading only the items that changed. */
export class Tracker {
  readonly #engine: Engine;
  readonly #core: CoreConversation;
  readonly #isHeader: boolean;
  readonly #snapshots: Snapshot[] = [];
  /** Each message's texts, without a list where there is only one. */
  readonly #texts: (string | string[])[] = [];

  constructor(engine: Engine, core: CoreConversation, list: "header" | "history") {
    this.#engine = engine;
    this.#core = core;
    this.#isHeader = list === "header";
  }

  sync(items: unknown[], reader: Reader): void {
    const snapshots = this.#snapshots;
    try {
      for (let index = 0; index < items.length; index++) {
        const snapshot = snapshots[index];
        if (!snapshot || !matches(items[index], snapshot)) this.#read(items[index], index, reader);
      }
      snapshots.length = this.#texts.length = items.length;
    } finally {
      this.#core.seal(this.#isHeader, snapshots.length);
    }
  }

  /** Differs after each change to the item. */
  version(index: number): unknown {
    return this.#snapshots[index];
  }

  /** The text that the core measured, even if the caller has edited the message since. */
  text({ message, part }: Position): string {
    const texts = this.#texts[message];
    return (typeof texts === "string" ? texts : texts?.[part]) ?? "";
  }

  #read(item: unknown, index: number, reader: Reader): void {
    try {
      const snapshot = takeSnapshot(item);
      const { role, parts } = reader.read(fields(hasInstances(snapshot) ? plain(item) : item, ""), index);
      guard(() => this.#core.setMessage(this.#isHeader, index, role, writeParts(this.#engine, this.#core, parts)));
      this.#snapshots[index] = snapshot;
      this.#texts[index] = parts.length === 1 ? (parts[0] as Part).text : parts.map((part) => part.text);
    } catch (error) {
      throw located(error, reader.path(index));
    }
  }
}

/** Reads the caller's value at `path`, turning any fault in it into an error that names the field. */
export function reading<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw located(error, path);
  }
}

function located(error: unknown, path: string): ContextfoldError {
  if (error instanceof ContextfoldError) return error;
  if (error instanceof Malformed) return invalid("invalid_body", path + error.path, error.message);
  return invalid("invalid_body", path, `cannot be read (${describe(error)})`, error);
}
