import { type Fields } from "./shape.js";
/** Separates the system messages at the start of a list from the conversation. */
export declare function splitSystem(all: unknown[]): {
    system: unknown[];
    messages: unknown[];
};
/** Content that is a string or a list of text blocks, with `text` once and without `stale`. */
export declare function appendText(content: unknown, text: string, stale?: string, block?: Fields): unknown;
/** Some providers take only one system message, so the text joins the last. */
export declare function appendSystem(system: unknown[], text: string, stale?: string): unknown[];
