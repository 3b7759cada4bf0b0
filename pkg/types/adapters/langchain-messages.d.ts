import { type BaseMessage } from "@langchain/core/messages";
import { type Fields } from "../formats/shape.js";
/** What a message or part was made from. A format copies this along with the fields that it keeps. */
declare const SOURCE: unique symbol;
type Traced<Source> = Fields & {
    [SOURCE]?: Source;
};
export type PlainMessage = Traced<{
    original: BaseMessage;
    plain: Fields;
}>;
/** Converts a message once, and again only after an edit in place. */
export declare function toPlain(original: BaseMessage): PlainMessage;
export declare function fromPlain(message: PlainMessage): BaseMessage;
export {};
