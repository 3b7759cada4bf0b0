import type { Format } from "./format.js";
/** Anthropic's Messages API. */
export declare const anthropic: Format;
