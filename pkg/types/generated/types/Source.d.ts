import type { Position } from "./Position.js";
/**
 * A text that the host can produce.
 */
export type Source = {
    "history": Position;
} | {
    "header": Position;
} | {
    "stored": string;
} | {
    "literal": string;
};
