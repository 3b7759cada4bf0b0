import { type CallOptions } from "./abort.js";
/** `o200k_base` serves GPT-4o and later models; `cl100k_base` serves GPT-4 and GPT-3.5. */
export type Vocabulary = "o200k_base" | "cl100k_base";
/** An exact token counter. */
export interface Counter {
    /** The tokens in `text`. The text of a special token, such as `<|endoftext|>`, counts as plain text. */
    count(text: string): number;
}
/** Loads a vocabulary, once: later calls share the same counter. */
export declare function loadCounter(vocabulary?: Vocabulary, options?: CallOptions): Promise<Counter>;
