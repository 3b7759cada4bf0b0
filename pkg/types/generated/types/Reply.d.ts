import type { Failure } from "./Failure.js";
/**
 * The host's answer to an [`Effect`].
 */
export type Reply = "done" | {
    "counts": Array<number>;
} | {
    "texts": Array<string>;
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
