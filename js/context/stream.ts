// Lets a streamed response through to the caller while watching its events.
import { bounded } from "../abort.js";
import type { Format } from "../formats/format.js";
import { type Fields, isFields, valueAt } from "../formats/shape.js";

export interface Watcher {
  /** Whether an event comes before the first output. */
  isOpening(event: Fields): boolean;
  /** Sees the events up to the first output, before the caller has the stream. What it throws can still be retried. */
  early(event: unknown): void;
  each(event: unknown): void;
  /** Aborts when the first output is no longer awaited. */
  signal: AbortSignal;
}

/** The whole response that an SDK's streaming helper gathers. Anything else comes back as it is. */
export function wholeOf({ finalMethod = "" }: Format, response: unknown): Promise<unknown> {
  const gather = valueAt(response, finalMethod);
  // Not an async function, whose extra ticks would let the caller see the result before us.
  return Promise.resolve(typeof gather === "function" ? gather.call(response) : response);
}

/** Waits for a stream's first output, and returns the same kind of stream. Anything else comes back as it is. */
export async function watch(response: unknown, watcher: Watcher): Promise<unknown> {
  if (response instanceof ReadableStream) return toReadable(await begin(fromReadable(response), watcher));
  if (!isFields(response)) return response;
  if (!(Symbol.asyncIterator in response)) {
    const isWrapper = Object.hasOwn(response, "stream") && isFields(response.stream);
    return isWrapper ? { ...response, stream: await watch(response.stream, watcher) } : response;
  }
  const events = await begin((response as unknown as AsyncIterable<unknown>)[Symbol.asyncIterator](), watcher);
  if (typeof response.next === "function") return events;
  // The SDK's own object keeps its other methods. `tee` reads through `iterator`.
  return Object.assign(
    response,
    { [Symbol.asyncIterator]: () => events },
    "iterator" in response && { iterator: () => events },
  );
}

async function begin(source: AsyncIterator<unknown>, watcher: Watcher): Promise<AsyncIterableIterator<unknown>> {
  const held: IteratorResult<unknown>[] = [];
  const open = async (): Promise<void> => {
    let result: IteratorResult<unknown>;
    do {
      result = await source.next();
      held.push(result);
      watcher.early(result.value);
    } while (!result.done && isFields(result.value) && watcher.isOpening(result.value));
  };
  try {
    await bounded(open, watcher.signal);
  } catch (error) {
    await source.return?.();
    throw error;
  }
  const events: AsyncIterableIterator<unknown> = {
    async next() {
      const result = held.shift() ?? (await source.next());
      if (!result.done) watcher.each(result.value);
      return result;
    },
    return: async (value) => (await source.return?.(value)) ?? { done: true, value },
    [Symbol.asyncIterator]: () => events,
  };
  return events;
}

function fromReadable(stream: ReadableStream): AsyncIterator<unknown> {
  const reader = stream.getReader();
  return {
    next: () => reader.read() as Promise<IteratorResult<unknown>>,
    return: (reason) => reader.cancel(reason).then(() => ({ done: true, value: undefined })),
  };
}

function toReadable(events: AsyncIterator<unknown>): ReadableStream {
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await events.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: async (reason) => void (await events.return?.(reason)),
  });
}
