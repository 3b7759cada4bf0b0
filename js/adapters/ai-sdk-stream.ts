// Looking into a model's stream without holding it up.
import type { wrapLanguageModel } from "ai";

/** A language model, in the installed version's own specification. */
export type SdkModel = ReturnType<typeof wrapLanguageModel>;
export type CallParams = Parameters<SdkModel["doStream"]>[0];
export type Streamed = Awaited<ReturnType<SdkModel["doStream"]>>;
export type StreamPart = Streamed["stream"] extends ReadableStream<infer Part> ? Part : never;

/** Maps each part. However the stream ends, `finish` runs once, and before the reader learns of it. */
export function watched(
  stream: ReadableStream<StreamPart>,
  map: (part: StreamPart) => StreamPart,
  finish: () => Promise<void>,
): ReadableStream<StreamPart> {
  const reader = stream.getReader();
  let finished: Promise<void> | undefined;
  const end = (): Promise<void> => (finished ??= finish());
  return new ReadableStream({
    async pull(controller) {
      const { value } = await reader.read().catch((error) => end().then(() => Promise.reject(error)));
      if (!value || value.type === "finish") await end();
      if (value) controller.enqueue(map(value));
      else controller.close();
    },
    // A reader that has left cannot be told of a failure.
    cancel: (reason) => reader.cancel(reason).finally(() => end().catch(() => {})),
  });
}
