import type { Visit } from "./format.js";
import { type Fields } from "./shape.js";
export declare function walkBlock(block: Fields, visit: Visit, callId?: string): Fields | null;
