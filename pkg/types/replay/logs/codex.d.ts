import { type Fields } from "../../formats/shape.js";
/** A rollout holds the Responses API's own items, among events that repeat them. */
export declare function readCodex(entries: Fields[]): Fields | undefined;
