import { bounded, type CallbackOptions, type CallOptions, type MaybePromise } from "../abort.js";
import { textOf } from "../catalog/values.js";
import { ContextfoldError, describe, expect, invalid } from "../error.js";
import { type Answer, type Part, partsOf, type ToolResult, wordsOf } from "../formats/format.js";
import { type Fields, fields, isFields } from "../formats/shape.js";
import type { Move } from "../generated/types/Move.js";
import type { StopReason } from "../generated/types/StopReason.js";
import { toJson } from "../wasm/json.js";
import { showable } from "./attachments.js";
import { hasCallback, type Untyped } from "./options.js";
import { send } from "./send.js";
import type { Session } from "./session.js";
import { callTool, type ToolCall } from "./tools.js";
import { reading } from "./tracker.js";

export interface RunOptions<Message = unknown> extends CallOptions {
  /** The most replies to ask the model for. Default: 1,000. */
  maxSteps?: number | undefined;
  /**
   * Runs the tools that the body itself defines. What it throws goes to the model as an error.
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
  const outline = reading("body", () => format.outline(given));
  const callersTools = new Set(outline.tools.filter(isFields).map((tool) => format.readTool(tool)?.name));
  const isCallers = ({ tool = "" }: Part): boolean => callersTools.has(tool) && !session.handles(tool);
  const history = [...outline.messages];
  const whole = (): unknown[] =>
    format.withMessages(given, history)[outline.field ?? format.messagesField] as unknown[];

  const answer = async (call: Part, refusal: string | undefined): Promise<Answer> => {
    const toolCall = { name: call.tool ?? "", input: call.text };
    if (refusal) return { call, result: { text: refusal, isError: true } };
    const result = await (execute && isCallers(call)
      ? runCallers(session, toolCall, execute, signal)
      : callTool(session, toolCall, { signal }));
    return { call, result: showable(session.engine, format, result) };
  };

  try {
    for (let steps = 1; ; steps++) {
      const { response, model } = await send(session, format.withMessages(given, history), { signal });
      const reply = reading("response", () => format.readResponse(fields(response, "")));
      const read = reading("response", () => reply.messages.map((message) => partsOf(format, message)));
      // Providers reject an empty message in the history, though they sometimes write one.
      const added: Fields[] = reply.messages.filter((_, index) => read[index]?.length);
      const parts = read.flat();
      const made = parts.filter((part) => part.kind === "call");
      // The AI SDK runs the tools that have an `execute` itself.
      const calls = made.filter(
        ({ callId }) => !parts.some((part) => part.kind === "result" && part.callId === callId),
      );
      const unhandled = execute ? 0 : calls.filter(isCallers).length;
      const stop = typeof reply.stop === "string" ? reply.stop : undefined;
      const move: Move = session.engine.nextMove({ stop, calls: made.length, unhandled, steps, maxSteps });
      if (move.answer && calls.length > 0) {
        const outcomes = await Promise.allSettled(calls.map((call) => answer(call, move.refusal)));
        // Calls that did run have had their effects, so their results are kept even if another failed.
        const failed = (index: number, reason: unknown): Answer => ({
          call: calls[index] as Part,
          result: { text: describe(reason).toWellFormed(), isError: true },
        });
        added.push(
          ...format.answerMessages(
            outcomes.map((each, index) => (each.status === "fulfilled" ? each.value : failed(index, each.reason))),
          ),
        );
      }
      history.push(...added);
      // It is called even after an abort, since the step has had its effects.
      const saving = (async () => onStep?.({ messages: added, model }))();
      saving.catch(() => {});
      await session.useStore(() => saving, signal, "onStep");
      if (move.stopReason) {
        const text = wordsOf(parts);
        return { messages: whole(), text, response, model, steps, stopReason: move.stopReason };
      }
    }
  } catch (error) {
    // A night's work must not go down with its last request. It is left out when the error is logged.
    if (error instanceof ContextfoldError)
      Object.defineProperty(error.details, "messages", { value: whole(), configurable: true });
    throw error;
  }
}

async function runCallers(
  session: Session,
  { name, input }: ToolCall,
  execute: NonNullable<RunOptions["execute"]>,
  signal: AbortSignal | undefined,
): Promise<ToolResult> {
  const call = { name, input: parseArguments(String(input) || "{}") };
  const { approve } = session.options;
  const verdict =
    !approve ||
    (await bounded(
      (options) => approve({ kind: "tool", resource: name, tool: name, input: call.input }, options),
      signal,
    ));
  const refusal = session.engine.refusal(name, toJson(verdict, "its answer", "invalid_option"));
  if (refusal) return { text: refusal, isError: true };
  const output = await bounded((options) => execute(call, options), signal, session.timeoutMs);
  if (isFields(output) && typeof output.text === "string" && typeof output.isError === "boolean")
    return { ...output, text: output.text.toWellFormed() } as ToolResult;
  // A tool that slices its output can split an emoji, and providers reject half of one.
  return { text: textOf(output).toWellFormed(), isError: false };
}

function parseArguments(json: string): Untyped {
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new Error(`Nothing was run, because the arguments must be a JSON object: ${describe(error)}`);
  }
}
