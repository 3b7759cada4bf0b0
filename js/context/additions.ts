// A body that we prepared earlier can come back with the catalog's system text in it.
import { invalid } from "../error.js";
import { type Format, partsOf, wordsOf } from "../formats/format.js";
import type { Fields } from "../formats/shape.js";

const END_LENGTH = 40;
const MAX_MARKS = 16;

/** Finds a text again without keeping it. */
type Mark = [start: string, end: string, length: number];

/** The texts that a conversation's requests have had added to their system prompts. */
export class Additions {
  /** Oldest first. A saved state carries them. */
  marks: Mark[];

  constructor(saved: unknown = []) {
    if (!Array.isArray(saved) || !saved.every(Array.isArray))
      throw invalid("invalid_state", "state.additions", "must be an array");
    this.marks = saved as Mark[];
  }

  note(text: string): void {
    const others = this.marks.filter((mark) => find(mark, text) !== text);
    this.marks = [...others.slice(1 - MAX_MARKS), [text.slice(0, END_LENGTH), text.slice(-END_LENGTH), text.length]];
  }

  /** `body` with `text` in its system prompt, in place of an earlier addition. */
  apply(format: Format, body: Fields, text: string): Fields {
    const isOnlyOne = this.marks.every((mark) => text && find(mark, text) === text);
    const parts = isOnlyOne ? [] : format.outline(body).system.flatMap((each) => partsOf(format, each as Fields));
    const words = wordsOf(parts);
    // One addition can start with another, so the longest counts.
    const [stale = ""] = this.marks.map((mark) => find(mark, words)).sort((a, b) => b.length - a.length);
    return stale === text ? body : format.withSystemText(body, text, stale);
  }
}

function find([start, end, length]: Mark, within: string): string {
  const found = within.slice(within.indexOf(start)).slice(0, length);
  return found.length === length && found.endsWith(end) ? found : "";
}
