import type { Part, Role, Visit } from "./format.js";
export type Fields = Record<string, unknown>;
/** A value of the wrong shape. Each level that it passes on the way out adds to its path. */
export declare class Malformed extends Error {
    path: string;
    constructor(path: string, expected: string, value: unknown);
}
export declare const isFields: (value: unknown) => value is Fields;
/** The objects in a value that may not be a list. */
export declare const objectsIn: (list: unknown) => Fields[];
export declare const isFunction: (value: unknown) => boolean;
/** A field of a value that may not be an object. */
export declare const valueAt: (value: unknown, name: string) => unknown;
export declare function fields(value: unknown, path: string): Fields;
export declare function list(value: unknown, path: string): unknown[];
export declare function string(value: unknown, path: string): string;
export declare function roleOf(message: Fields, roles: Record<string, Role>): Role;
/** Maps a list of blocks, where `null` removes one. Returns the list itself when nothing changed. */
export declare function mapBlocks(value: unknown, path: string, map: (block: Fields) => Fields | null): Fields[];
/** Visits a block that is one part, and applies the answer. */
export declare function edit(block: Fields, part: Part, visit: Visit, replace?: (text: string) => Fields): Fields | null;
/** Visits a block that the format does not know. A cache marker moves each turn, so it is no part of it. */
export declare function opaque(block: Fields, visit: Visit, callId?: string): Fields | null;
/** Visits an image, recording or file. Its name is counted, and stays beside its placeholder. */
export declare function walkFile(block: Fields, part: Omit<Part, "kind">, name: unknown, visit: Visit, textType?: string): Fields | null;
/** Visits the words with which a model declined. */
export declare function walkRefusal(holder: Fields, visit: Visit): Fields;
export declare const lines: (...texts: unknown[]) => string;
/** `object` with `value` in `field`, or itself if it has that already. */
export declare function withField(object: Fields, field: string, value: unknown): Fields;
export declare function without(object: Fields, ...names: string[]): Fields;
/** A text block that takes over another block's cache marker. */
export declare function textBlock(text: string, replaced?: Fields, type?: string): Fields;
/**
 * Visits a tool result's content, which is a string or a list of blocks. Its text blocks count as
 * one part; `other` visits each of the rest. Returns the new content, or `null` to remove the result.
 */
export declare function walkResult(content: unknown, path: string, result: Omit<Part, "kind" | "text">, visit: Visit, other: (block: Fields) => Fields | null, textType?: string): unknown;
/** `tools` followed by each of `added` whose name is new. */
export declare function appendTools<Tool extends {
    name: string;
}>(tools: unknown, added: Tool[], nameOf: (tool: Fields) => unknown, define: (tool: Tool) => Fields): unknown[];
/** Visits a message whose `content` is a string or a list of blocks. */
export declare function walkContent(message: Fields, visit: Visit, walkBlock: (block: Fields) => Fields | null): Fields;
/** `messages`, or the caller's string while they are only what it was `read` as. */
export declare function orPrompt(given: unknown, messages: unknown[], read: unknown[]): unknown;
export declare const dataUrl: (mediaType: unknown, base64: unknown) => string;
/** What Gemini accepts as the signature of a call that it did not make. */
export declare const NO_SIGNATURE = "skip_thought_signature_validator";
