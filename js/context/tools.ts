import type { CallOptions } from "../abort.js";
import { expect } from "../error.js";
import type { ToolResult } from "../formats/format.js";
import { isFields } from "../formats/shape.js";
import type { OwnToolOutput } from "../generated/types/OwnToolOutput.js";
import { checkLimit, LIMITS } from "../limits.js";
import { toJson } from "../wasm/json.js";
import { callCatalog } from "./disclosure.js";
import { readStored } from "./effects.js";
import type { Session } from "./session.js";

export interface ToolCall {
  name: string;
  /** The arguments: an object, or the JSON text that the model wrote. */
  input?: unknown;
  /** The Responses namespace or Anthropic toolset that the tool is in, if any. Only `run` sets it. */
  namespace?: string;
}

/** @internal */
export async function callTool(session: Session, call: ToolCall, { signal }: CallOptions): Promise<ToolResult> {
  expect(isFields(call) && typeof call.name === "string", "call.name", "a string");
  if (session.view && !session.use((core) => core.handles(call.name)))
    return callCatalog(session, session.view, call, signal);
  const input = typeof call.input === "string" ? call.input : toJson(call.input, "call.input", "invalid_option");
  checkLimit(input.length, LIMITS.json, "call.input");
  const { attachment, ...result } = await session.run<OwnToolOutput>((core) => core.callTool(call.name, input), signal);
  if (attachment === undefined) return result;
  const url = await session.useStore((store) => readStored(store, attachment), signal);
  if (!url) return { text: "That entry is no longer in the store.", isError: true };
  const [, mediaType, data] = /^data:([^;,]*)[^,]*;base64,(.*)$/s.exec(url) ?? [];
  return mediaType === undefined || data === undefined
    ? { ...result, text: `${result.text}\n${url.slice(0, 2000)}` }
    : { ...result, media: [{ mediaType, data }] };
}
