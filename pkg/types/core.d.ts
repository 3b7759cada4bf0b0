import type { Classification } from "./generated/types/Classification.js";
/** The core's synchronous, stateless functions. */
export interface Core {
    /** The size above which a request is compacted, under default settings. */
    threshold(contextWindow: number, maxOutputTokens?: number): number;
    /** Estimates the tokens in `text`, with no margin. */
    estimateTokens(text: string): number;
    /** Says what a provider's error means. Takes an SDK's error, `{ status, message }`, a response body or a string. */
    classifyError(error: unknown): Classification;
}
export declare function loadCore(): Promise<Core>;
