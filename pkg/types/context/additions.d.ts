import { type Format } from "../formats/format.js";
import type { Fields } from "../formats/shape.js";
/** Finds a text again without keeping it. */
type Mark = [start: string, end: string, length: number];
/** The texts that a conversation's requests have had added to their system prompts. */
export declare class Additions {
    /** Oldest first. A saved state carries them. */
    marks: Mark[];
    constructor(saved?: unknown);
    note(text: string): void;
    /** `body` with `text` in its system prompt, in place of an earlier addition. */
    apply(format: Format, body: Fields, text: string): Fields;
}
export {};
