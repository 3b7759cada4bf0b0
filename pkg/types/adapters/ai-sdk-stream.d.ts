import type { wrapLanguageModel } from "ai";
/** A language model, in the installed version's own specification. */
export type SdkModel = ReturnType<typeof wrapLanguageModel>;
export type CallParams = Parameters<SdkModel["doStream"]>[0];
export type Streamed = Awaited<ReturnType<SdkModel["doStream"]>>;
export type StreamPart = Streamed["stream"] extends ReadableStream<infer Part> ? Part : never;
/** Maps each part. However the stream ends, `finish` runs once, and before the reader learns of it. */
export declare function watched(stream: ReadableStream<StreamPart>, map: (part: StreamPart) => StreamPart, finish: () => Promise<void>): ReadableStream<StreamPart>;
