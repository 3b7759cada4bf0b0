import type { Answer, Part } from "../formats/format.js";
import { type Fields } from "../formats/shape.js";
import type { RunOptions } from "./run.js";
import type { Session } from "./session.js";
/** Whether a call is to one of the body's own tools. Ours are in no namespace. */
export declare function isCallers(session: Session, body: Fields, call: Part): boolean;
/** Never rejects: calls that did run have had their effects, so their results are kept even if another failed. */
export declare function answer(session: Session, body: Fields, call: Part, { execute, signal }: RunOptions): Promise<Answer>;
