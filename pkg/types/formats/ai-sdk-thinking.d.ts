import type { Format } from "./format.js";
import { type Fields } from "./shape.js";
export declare function addedThinking(body: Fields): number | undefined;
export declare const withOutputLimit: Format["withOutputLimit"];
