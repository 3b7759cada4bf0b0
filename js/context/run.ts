import type { CallbackOptions, CallOptions, MaybePromise } from "../abort.js";
import { ContextfoldError, expect, hasCallback, invalid } from "../error.js";
import { partsOf, wordsOf } from "../formats/format.js";
import { type Fields, fields } from "../formats/shape.js";
import type { Move } from "../generated/types/Move.js";
import type { StopReason } from "../generated/types/StopReason.js";
import { answer, isCallers } from "./answers.js";
import { send } from "./send.js";
import type { Session } from "./session.js";
import type { ToolCall } from "./tools.js";
import { reading } from "./tracker.js";
import { aside } from "./turn.js";

export interface RunOptions<Message = unknown> extends CallOptions {
  /** The most replies to ask the model for. Default: 1,000. */
  maxSteps?: number | undefined;
  /**
   * Runs the tools that the body itself defines. What it throws goes to the model, without credentials.
   * Without it, the loop stops at the first call to one of them.
   */
  execute?: ((call: ToolCall, options: CallbackOptions) => MaybePromise<unknown>) | undefined;
  /** Told of the messages that each step adds, so that you can save them as you go. */
  onStep?: ((step: { messages: Message[]; model: string }) => MaybePromise<unknown>) | undefined;
}

export interface RunResult<Message, Response> {
  /** The whole history, untouched by compaction: the body's messages, then all that were added. */
  messages: Message[];
  /** The text of the last reply. */
  text: string;
  /** The last response. */
  response: Response;
  /** The id of the model that gave it. */
  model: string;
  steps: number;
  stopReason: StopReason;
}

/** @internal */
export async function run(session: Session, body: unknown, options: RunOptions): Promise<RunResult<unknown, unknown>> {
  // A loop inside a callback needs an archive that lasts from one of its steps to the next.
  if (session.queue.isReentered) return aside(session, (own) => run(own, body, options), session.options.catalog);
  const { format } = session;
  const { signal, maxSteps, execute, onStep } = options;
  expect(
    maxSteps === undefined || (Number.isInteger(maxSteps) && maxSteps > 0),
    "options.maxSteps",
    "a whole number above 0",
  );
  hasCallback(execute, "options.execute");
  const given = reading("body", () => fields(body, ""));
  if (given.stream) throw invalid("invalid_body", "body.stream", "run needs whole responses; use send for a stream");
  const { system, messages, offset } = reading("body", () => format.outline(given));
  const history = [...messages];
  const whole = (): unknown[] => [...system.slice(system.length - offset), ...history];

  try {
    for (let steps = 1; ; steps++) {
      const { response, model } = await send(session, format.withMessages(given, history), { signal }, true);
      const reply = reading("response", () => format.readResponse(fields(response, "")));
      const read = reading("response", () => reply.messages.map((message) => partsOf(format, message)));
      // Providers reject an empty message in the history, though they sometimes write one.
      const added: Fields[] = reply.messages.filter((_, index) => read[index]?.length);
      const parts = read.flat();
      // The AI SDK runs the tools that have an `execute` itself, as a provider does its hosted ones.
      const calls = parts.filter(
        ({ kind, callId }) =>
          kind === "call" && !parts.some((part) => part.kind === "result" && part.callId === callId),
      );
      // A reply can bring in tools, as a tool search does.
      const grown = format.withMessages(given, [...history, ...added]);
      const {
        refusal,
        answer: shouldAnswer,
        stopReason,
      }: Move = session.engine.nextMove({
        stop: typeof reply.stop === "string" ? reply.stop : undefined,
        calls: calls.length,
        unhandled: execute ? 0 : calls.filter((call) => isCallers(session, grown, call)).length,
        awaitsCaller: !!reply.awaitsCaller,
        endsWithResults: added.at(-1)?.role === "tool",
        steps,
        maxSteps,
      });
      if (shouldAnswer) {
        const answers = calls.map((call) =>
          refusal ? { call, result: { text: refusal, isError: true } } : answer(session, grown, call, options),
        );
        added.push(...format.answerMessages(await Promise.all(answers)));
      }
      history.push(...added);
      await session.queue.betweenTurns(() => {
        // It is called even after an abort, since the step has had its effects.
        const saving = (async () => onStep?.({ messages: added, model }))();
        saving.catch(() => {});
        return session.useStore(() => saving, signal, "onStep");
      });
      if (stopReason) {
        return { messages: whole(), text: wordsOf(parts), response, model, steps, stopReason };
      }
    }
  } catch (error) {
    // A night's work must not go down with its last request. It is left out when the error is logged.
    if (error instanceof ContextfoldError)
      Object.defineProperty(error.details, "messages", { value: whole(), configurable: true });
    throw error;
  }
}
