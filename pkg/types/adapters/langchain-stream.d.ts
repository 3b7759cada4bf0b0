import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { type Fields } from "../formats/shape.js";
/**
 * Makes a call that `signal` stops. It resolves to the response or, once output has reached the
 * caller, to a stream that ends with it. A context neither retries nor times out a stream that has begun.
 */
export declare function untilOutput(model: BaseChatModel, signal: AbortSignal, call: (model: BaseChatModel) => Promise<Fields>): Promise<Fields | AsyncIterable<Fields>>;
/** The response of `untilOutput`, when it is whole. */
export declare function whole(response: unknown): Promise<unknown>;
