import type { OwnTool } from "../generated/types/OwnTool.js";
import type { Answer, Format, Role } from "./format.js";
import { isMessage, walkItem } from "./openai-responses-items.js";
import {
  appendTools,
  dataUrl,
  type Fields,
  isFields,
  list,
  Malformed,
  mapBlocks,
  orPrompt,
  roleOf,
  string,
  valueAt,
  without,
} from "./shape.js";
import { appendText, splitSystem } from "./system.js";

const ROLES: Record<string, Role> = { system: "system", developer: "system", user: "user", assistant: "assistant" };
const SERVER_HISTORY = ["previous_response_id", "conversation"];
/** The calls that a text can answer. */
const ANSWERABLE = ["function_call", "custom_tool_call", "shell_call", "apply_patch_call"];
/** These need their `id`, and that needs the reasoning which made them, so they go when it goes. */
const HOSTED_CALLS = ["web_search_call", "file_search_call", "code_interpreter_call", "mcp_call"];

/** OpenAI's Responses API. Each item of `input` counts as a message. */
export const openaiResponses: Format = {
  vendor: "openai",
  messagesField: "input",
  systemAnywhere: true,
  finalMethod: "finalResponse",

  outline(body) {
    const pointer = SERVER_HISTORY.find((field) => body[field]);
    if (pointer) {
      const expected = "left out (a history on the server cannot be measured or compacted, so pass it all in input)";
      throw new Malformed(`.${pointer}`, expected, body[pointer]);
    }
    const { system, messages } = splitSystem(itemsOf(body));
    const format = valueAt(body.text, "format");
    return {
      system: body.instructions ? [{ role: "system", content: body.instructions }, ...system] : system,
      tools: [...list(body.tools ?? [], ".tools"), ...(valueAt(format, "schema") ? [format] : [])],
      messages,
      offset: system.length,
      model: body.model,
      outputLimit: body.max_output_tokens,
      forced: [valueAt(body.tool_choice, "name")],
    };
  },

  countTools: ({ tools }) => list(tools ?? [], ".tools").length,

  role(item) {
    if (isMessage(item)) return roleOf(item, ROLES);
    // What the server compacted is all that is left of it, so it is carried along like an instruction.
    if (item.type === "compaction") return "system";
    return /_(output|response)$/.test(String(item.type)) ? "tool" : "assistant";
  },

  walk(item, visit) {
    if (item.type === "reasoning") visit({ kind: "reasoning", text: thoughtsOf(item) });
    if (item.type === "reasoning" || item.type === "compaction") {
      visit({ kind: "sealed", text: string(item.encrypted_content ?? "", ".encrypted_content") });
      if (item.type === "reasoning") visit({ kind: "link", text: String(item.id) });
      return item;
    }
    if (HOSTED_CALLS.includes(String(item.type))) {
      visit({ kind: "reasoning", text: JSON.stringify(item) });
      return item;
    }
    // The server looks an id up, and then demands the reasoning that came with it.
    const isLinked = item.id && (item.role === "assistant" || (item.call_id && String(item.type).endsWith("_call")));
    return walkItem(
      isLinked && visit({ kind: "link", text: String(item.id) }) === null ? without(item, "id") : item,
      visit,
    );
  },

  readTool: ({ type, name, description, parameters }) =>
    type === "function"
      ? ({ name, description: description ?? "", inputSchema: parameters ?? {} } as OwnTool)
      : undefined,

  // An item can bring tools of its own, and a built-in tool is named by its type.
  defines: (body, { tool }) =>
    ([body, ...itemsOf(body)] as Fields[]).some(
      ({ tools }) => Array.isArray(tools) && tools.some(({ name, type }) => (name ?? type) === tool),
    ),

  readResponse({ output, incomplete_details: details, status }) {
    const messages = mapBlocks(output, ".output", (item) => item);
    const isRefused = messages.some(({ content }) => [content].flat().some((block) => valueAt(block, "refusal")));
    return {
      messages,
      stop: isRefused ? "refusal" : valueAt(details, "reason") || status,
      awaitsCaller: messages.some((item) => awaitsCaller(item, messages)),
    };
  },

  isOpening: ({ type }) => /^response\.(created|queued|in_progress)$/.test(String(type)),

  textMessage: (role, content) => ({ role, content }),
  answerMessages: (answers) => answers.map(outputItem),
  withModel: (body, model) => ({ ...body, model }),
  withSystemText: (body, text, stale) => ({ ...body, instructions: appendText(body.instructions, text, stale) }),
  withOutputLimit: (body, tokens) => ({ ...body, max_output_tokens: tokens }),

  withMessages: (body, messages) => ({
    ...body,
    input: orPrompt(body.input, [...splitSystem(itemsOf(body)).system, ...messages], itemsOf(body)),
  }),

  withTools(body, tools) {
    // Strict is the default here, and allows no optional parameter.
    const define = ({ name, description, inputSchema }: OwnTool): Fields => ({
      type: "function",
      name,
      description,
      parameters: inputSchema,
      strict: false,
    });
    return { ...body, tools: appendTools(body.tools, tools, (tool) => tool.name, define) };
  },

  forPlainText(body) {
    const isForced = isFields(body.tool_choice) || body.tool_choice === "required";
    const plain = without(body, "stream", "stream_options", "background", isForced ? "tool_choice" : "");
    // The server would run a hosted tool itself.
    if ((body.tools as Fields[] | undefined)?.some(({ type }) => type !== "function")) plain.tool_choice = "none";
    return isFields(body.text) ? { ...plain, text: without(body.text, "format") } : plain;
  },
};

const itemsOf = ({ input }: Fields): unknown[] =>
  typeof input === "string" ? [{ role: "user", content: input }] : list(input, ".input");

function thoughtsOf({ summary, content }: Fields): string {
  const blocks = [...list(summary ?? [], ".summary"), ...list(content ?? [], ".content")];
  return blocks.map((block) => valueAt(block, "text")).join("\n");
}

function awaitsCaller(item: Fields, reply: Fields[]): boolean {
  const { type, call_id: id } = item;
  const isOpen = id && String(type).endsWith("_call") && !reply.some((other) => other !== item && other.call_id === id);
  return isOpen ? !ANSWERABLE.includes(String(type)) : type === "mcp_approval_request";
}

function outputItem({ call, result: { text, isError, media = [] } }: Answer): Fields {
  const { type, caller } = call.source as Fields;
  const item = { type: `${type}_output`, call_id: call.callId, ...(isFields(caller) && { caller }) };
  if (type === "apply_patch_call") return { ...item, status: isError ? "failed" : "completed", output: text };
  if (type === "shell_call") {
    const outcome = { type: "exit", exit_code: Number(isError) };
    return { ...item, output: [{ stdout: isError ? "" : text, stderr: isError ? text : "", outcome }] };
  }
  const attached = media.map(({ mediaType, data }) =>
    mediaType.startsWith("image/")
      ? { type: "input_image", image_url: dataUrl(mediaType, data), detail: "auto" }
      : { type: "input_file", filename: "attachment", file_data: dataUrl(mediaType, data) },
  );
  const output = attached.length > 0 ? [{ type: "input_text", text }, ...attached] : text;
  return { ...item, output };
}
