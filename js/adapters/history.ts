// Recognising a conversation by its history, reading only the messages that are new to it.
import { matches, type Snapshot, takeSnapshot } from "../context/snapshot.js";
import { reading } from "../context/tracker.js";
import { aiSdk } from "../formats/ai-sdk.js";
import { partsOf } from "../formats/format.js";
import { type Fields, fields } from "../formats/shape.js";

/** A message as it was when a request had it. */
export interface Seen {
  snapshot: Snapshot;
  texts: string[];
}

/** One request's messages. */
export class History {
  readonly #messages: unknown[];
  readonly #seen: (Seen | undefined)[];

  constructor(body: Fields) {
    this.#messages = reading("body", () => aiSdk.outline(body).messages);
    this.#seen = this.#messages.map(() => undefined);
  }

  /** Whether it starts with the texts of `earlier`, and has each of `replies` after them. */
  holds(earlier: Seen[], replies: string[]): boolean {
    if (earlier.length > this.#messages.length || !earlier.every((known, index) => this.#has(known, index)))
      return false;
    const later = this.from(earlier.length).flatMap(({ texts }) => texts);
    return replies.every((reply) => later.includes(reply));
  }

  from(start: number): Seen[] {
    return this.#messages.slice(start).map((_, index) => this.#at(start + index));
  }

  #has(known: Seen, index: number): boolean {
    if (matches(this.#messages[index], known.snapshot)) {
      this.#seen[index] = known;
      return true;
    }
    // Something other than its text may have changed, such as a cache marker.
    const { texts } = this.#at(index);
    return known.texts.every((text, part) => text === texts[part]);
  }

  #at(index: number): Seen {
    this.#seen[index] ??= see(this.#messages[index]);
    return this.#seen[index];
  }
}

const see = (message: unknown): Seen =>
  reading("body", () => ({
    snapshot: takeSnapshot(message),
    texts: partsOf(aiSdk, fields(message, "")).map(({ text }) => text),
  }));
