import type { Visit } from "./format.js";
import { type Fields } from "./shape.js";
/** An item with nothing but an id is a reference to a stored one. */
export declare const isMessage: (item: Fields) => boolean;
export declare function walkItem(item: Fields, visit: Visit): Fields;
