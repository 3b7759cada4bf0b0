import type { Encoding } from "./Encoding.js";
import type { Segment } from "./Segment.js";
import type { Serving } from "./Serving.js";
import type { Slice } from "./Slice.js";
import type { Source } from "./Source.js";
/**
 * One piece of work for the host. Any of them may be answered with [`Reply::Failed`].
 */
export type Effect = {
    "type": "count";
    vocabulary: Encoding;
    sources: Array<Source>;
} | {
    "type": "read";
    slices: Array<Slice>;
} | {
    "type": "store";
    writes: Array<[string, Source]>;
} | {
    "type": "summarize";
    model: Serving;
    layout: Array<Segment>;
    outputLimit: number;
} | {
    "type": "summarizeLocally";
    source: Source;
} | {
    "type": "readFile";
    path: string;
    length: number;
} | {
    "type": "discover";
    model: Serving;
    waitMs: number;
} | {
    "type": "disclose";
    contextWindow: number;
    slots: number | null;
} | {
    "type": "call";
    model: Serving;
    layout: Array<Segment>;
    outputLimit: number | null;
} | {
    "type": "wait";
    ms: number;
};
