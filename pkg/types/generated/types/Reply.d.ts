import type { Failure } from "./Failure.js";
/**
 * The host's answer to an [`Effect`].
 */
export type Reply = "done" | {
    "counts": Array<number>;
} | {
    "texts": Uint8Array;
} | {
    "summary": {
        text: string;
        stop: string | null;
        calls: number;
        /**
         * The response, or just its usage, as JSON.
         */
        usage: string;
    };
} | {
    "response": string;
} | {
    "refused": Failure;
} | {
    "failed": string;
};
