// Answers the tool calls of one of `run`'s replies.
import { bounded } from "../abort.js";
import { textOf } from "../catalog/values.js";
import { describe } from "../error.js";
import type { Answer, Part, ToolResult } from "../formats/format.js";
import { type Fields, isFields, valueAt } from "../formats/shape.js";
import { toJson } from "../wasm/json.js";
import { showable } from "./attachments.js";
import type { Untyped } from "./options.js";
import type { RunOptions } from "./run.js";
import type { Session } from "./session.js";
import { callTool, type ToolCall } from "./tools.js";

/** Whether a call is to one of the body's own tools. Ours are in no namespace. */
export function isCallers(session: Session, body: Fields, call: Part): boolean {
  const { format } = session;
  if (call.namespace) return true;
  if (session.handles(call.tool ?? "")) return false;
  return format.defines?.(body, call) || format.outline(body).tools.some((tool) => valueAt(tool, "name") === call.tool);
}

/** Never rejects: calls that did run have had their effects, so their results are kept even if another failed. */
export async function answer(
  session: Session,
  body: Fields,
  call: Part,
  { execute, signal }: RunOptions,
): Promise<Answer> {
  const { engine, format, queue } = session;
  try {
    const result = await (execute && isCallers(session, body, call)
      ? session.whileOpen(signal, (signal) => queue.betweenTurns(() => runCallers(session, call, execute, signal)))
      : callTool(session, { name: call.tool ?? "", input: call.text }, { signal }));
    const text = result.text || (result.isError ? engine.failureText("") : "");
    return { call, result: showable(engine, format, { ...result, text }) };
  } catch (error) {
    return { call, result: { text: engine.failureText(describe(error)), isError: true } };
  }
}

async function runCallers(
  session: Session,
  { tool: name = "", text, isFreeform, namespace }: Part,
  execute: NonNullable<RunOptions["execute"]>,
  signal: AbortSignal,
): Promise<ToolResult> {
  const input = isFreeform ? text : parseArguments(text || "{}");
  const call: ToolCall = namespace ? { name, input, namespace } : { name, input };
  const { approve } = session.options;
  const verdict =
    !approve ||
    (await bounded(
      (options) => approve({ kind: "tool", resource: namespace || name, tool: name, input }, options),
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
