import { bounded } from "../abort.js";
import { isFields } from "../formats/shape.js";
import type { Prepared as CorePrepared } from "../generated/types/Prepared.js";
import type { Reply } from "../generated/types/Reply.js";
import { usageJson } from "../usage.js";
import type { EffectOf } from "./effects.js";
import { figuresOf, type Prepared, type PrepareOptions } from "./prepare.js";
import type { Session } from "./session.js";
import { watch, wholeOf } from "./stream.js";
import { inTurn } from "./turn.js";

export interface Sent<Body, Response> extends Prepared<Body> {
  /** What the model's `call` returned. A stream has not been read from. */
  response: Response;
  /** The id of the model that answered. */
  model: string;
}

/** With `wantsWhole`, a streaming helper is read to its end as part of the call. @internal */
export function send<Body, Response>(
  session: Session,
  body: Body,
  options: PrepareOptions,
  wantsWhole = false,
): Promise<Sent<Body, Response>> {
  return inTurn(session, body, options, async (session, { request, means }) => {
    let answered: { request: unknown; response: unknown } | undefined;
    const turn = session.turn;
    const observe = (event: unknown): void => {
      if (session.turn === turn) session.observe(event);
    };
    const call = async ({ model, layout, outputLimit }: EffectOf<"call">, signal?: AbortSignal): Promise<Reply> => {
      const request = means.build(layout, model, outputLimit ?? undefined);
      answered = {
        request,
        response: await callModel(session, model.index, request, signal, wantsWhole ? undefined : observe),
      };
      return { response: usageJson(answered.response) };
    };
    const prepared = await session.run<CorePrepared>((core) => core.send(request, Date.now()), options.signal, {
      ...means,
      call,
    });
    // The caller may read a streaming helper's result, and none of its events.
    const response = answered?.response;
    wholeOf(session.format, response)
      .then((whole) => whole === response || observe(whole))
      .catch(() => {});
    return { ...answered, model: prepared.model.id, ...figuresOf(prepared) } as Sent<Body, Response>;
  });
}

/** `each` sees a stream's events. Without it, the response is wanted whole. */
function callModel(
  session: Session,
  index: number,
  request: unknown,
  signal: AbortSignal | undefined,
  each: ((event: unknown) => void) | undefined,
): Promise<unknown> {
  const { format } = session;
  const attempt = async (limit: { signal: AbortSignal }): Promise<unknown> => {
    // A stream outlives this call, and the caller's signal must still be able to stop it.
    const options = { signal: signal ? AbortSignal.any([signal, limit.signal]) : limit.signal };
    const response = await session.options.models[index]?.call?.(request, options);
    if (response instanceof globalThis.Response && !response.ok) {
      throw { status: response.status, headers: response.headers, message: await response.text() };
    }
    throwIfError(response);
    if (!each) return wholeOf(format, response);
    return watch(response, { isOpening: format.isOpening, early: throwIfError, each, signal: limit.signal });
  };
  return session.queue.callback(() => bounded(attempt, signal, session.timeoutMs));
}

/** Plain `fetch` clients, and some gateways, deliver an error as an ordinary body or event. */
function throwIfError(response: unknown): void {
  if (!isFields(response)) return;
  if (response.error instanceof Error) throw response.error;
  if (response.error || response.type === "error" || response.type === "response.failed") throw response;
}
