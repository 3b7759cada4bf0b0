import type { OwnTool } from "../generated/types/OwnTool.js";
import type { Answer, Format, Role, Visit } from "./format.js";
import {
  appendText,
  appendTools,
  dataUrl,
  edit,
  type Fields,
  fields,
  isFields,
  list,
  Malformed,
  mapBlocks,
  opaque,
  orPrompt,
  roleOf,
  splitSystem,
  string,
  valueAt,
  walkContent,
  walkResult,
  withField,
  without,
} from "./shape.js";

const ROLES: Record<string, Role> = { system: "system", developer: "system", user: "user", assistant: "assistant" };
const SERVER_HISTORY = ["previous_response_id", "conversation"];
/** These need their `id`, and that needs the reasoning which made them, so they go when it goes. */
const HOSTED_CALLS = ["web_search_call", "file_search_call", "code_interpreter_call", "mcp_call"];
/** A screenshot cannot be text, so an archived one is shown as a single pixel. */
const BLANK_SCREENSHOT =
  "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAQAAAC1HAwCAAAAC0lEQVR42mNkYAAAAAYAAjCB0C8AAAAASUVORK5CYII=";

/** OpenAI's Responses API. Each item of `input` counts as a message. */
export const openaiResponses: Format = {
  vendor: "openai",
  messagesField: "input",
  systemAnywhere: true,

  outline(body) {
    const pointer = SERVER_HISTORY.find((field) => body[field]);
    if (pointer) {
      const expected = "left out (a history on the server cannot be measured or compacted, so pass it all in input)";
      throw new Malformed(`.${pointer}`, expected, body[pointer]);
    }
    const { system, messages } = splitSystem(itemsOf(body));
    const format = isFields(body.text) && body.text.format;
    return {
      system: body.instructions ? [{ role: "system", content: body.instructions }, ...system] : system,
      tools: [...list(body.tools ?? [], ".tools"), ...(isFields(format) && format.schema ? [format] : [])],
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

  readResponse: ({ output, incomplete_details: details, status }) => ({
    messages: mapBlocks(output, ".output", (item) => item),
    stop: (isFields(details) && details.reason) || status,
  }),

  isOpening: ({ type }) => /^response\.(created|queued|in_progress)$/.test(String(type)),

  textMessage: (role, content) => ({ role, content }),
  answerMessages: (answers) => answers.map(outputItem),
  withModel: (body, model) => ({ ...body, model }),
  withSystemText: (body, text) => ({ ...body, instructions: appendText(body.instructions, text) }),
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
    return isFields(body.text) ? { ...plain, text: without(body.text, "format") } : plain;
  },
};

const itemsOf = ({ input }: Fields): unknown[] =>
  typeof input === "string" ? [{ role: "user", content: input }] : list(input, ".input");

/** An item with nothing but an id is a reference to a stored one. */
const isMessage = (item: Fields): boolean => item.type === "message" || (!item.type && ("role" in item || !item.id));

function thoughtsOf({ summary, content }: Fields): string {
  const blocks = [...list(summary ?? [], ".summary"), ...list(content ?? [], ".content")];
  return blocks.map((block) => (isFields(block) ? block.text : block)).join("\n");
}

function walkItem(item: Fields, visit: Visit): Fields {
  if (isMessage(item)) return walkContent(item, visit, (block) => walkBlock(block, visit));
  const callId = (): string => string(item.call_id, ".call_id");
  switch (item.type) {
    case "function_call":
    case "custom_tool_call": {
      const field = item.type === "function_call" ? "arguments" : "input";
      const text = string(item[field], `.${field}`);
      return withField(
        item,
        field,
        visit({ kind: "call", text, callId: callId(), tool: string(item.name, ".name") }) ?? text,
      );
    }
    case "function_call_output":
    case "custom_tool_call_output":
    case "apply_patch_call_output":
    case "local_shell_call_output": {
      const id = string(item.call_id ?? item.id, ".call_id");
      const other = (block: Fields) => walkBlock(block, visit, id);
      const output = walkResult(item.output, ".output", { callId: id }, visit, other, "input_text");
      return withField(item, "output", output ?? item.output);
    }
    case "shell_call_output": {
      const runs = mapBlocks(item.output, ".output", (run) => run);
      const text = runs.flatMap((run) => [run.stdout, run.stderr].filter(Boolean)).join("\n");
      const stdout = visit({ kind: "result", text, callId: callId() });
      return stdout ? { ...item, output: [{ ...runs.at(-1), stdout, stderr: "" }] } : item;
    }
    case "computer_call_output": {
      const { type, image_url, file_id } = fields(item.output, ".output");
      const isArchived = visit({ kind: "media", text: String(image_url ?? file_id), callId: callId() });
      return isArchived ? { ...item, output: { type, image_url: BLANK_SCREENSHOT } } : item;
    }
    case "image_generation_call": {
      const text = item.result ? dataUrl(`image/${item.output_format ?? "png"}`, string(item.result, ".result")) : "";
      return visit({ kind: "media", text }) ? { ...item, result: null } : item;
    }
    default:
      return opaque(item, visit) ?? item;
  }
}

function walkBlock(block: Fields, visit: Visit, callId?: string): Fields | null {
  switch (block.type) {
    case "input_text":
    case "output_text":
      // Annotations point into the original wording.
      return edit(block, { kind: "text", text: string(block.text, ".text") }, visit, (text) =>
        block.annotations ? { type: block.type, text, annotations: [] } : { ...block, text },
      );
    case "input_image":
    case "input_file": {
      const text = String(block.image_url ?? block.file_data ?? block.file_url ?? block.file_id);
      const part = { kind: "media", text, detail: block.detail, callId } as const;
      return edit(block, part, visit, (placeholder) => ({ type: "input_text", text: placeholder }));
    }
    default:
      return opaque(block, visit, callId);
  }
}

function outputItem({ call, result: { text, media = [] } }: Answer): Fields {
  const attached = media.map(({ mediaType, data }) =>
    mediaType.startsWith("image/")
      ? { type: "input_image", image_url: dataUrl(mediaType, data), detail: "auto" }
      : { type: "input_file", filename: "attachment", file_data: dataUrl(mediaType, data) },
  );
  const output = attached.length > 0 ? [{ type: "input_text", text }, ...attached] : text;
  return { type: "function_call_output", call_id: call.callId, output };
}
