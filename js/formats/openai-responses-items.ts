// The parts of the Responses API's messages, calls and outputs.
import type { Visit } from "./format.js";
import {
  dataUrl,
  edit,
  type Fields,
  fields,
  lines,
  mapBlocks,
  opaque,
  string,
  walkContent,
  walkFile,
  walkRefusal,
  walkResult,
  withField,
} from "./shape.js";

/** A screenshot cannot be text, so an archived one is shown as a single pixel. */
const BLANK_SCREENSHOT =
  "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAQAAAC1HAwCAAAAC0lEQVR42mNkYAAAAAYAAjCB0C8AAAAASUVORK5CYII=";

/** An item with nothing but an id is a reference to a stored one. */
export const isMessage = (item: Fields): boolean =>
  item.type === "message" || (!item.type && ("role" in item || !item.id));

export function walkItem(item: Fields, visit: Visit): Fields {
  if (isMessage(item)) return walkContent(item, visit, (block) => walkBlock(block, visit));
  const callId = (): string => string(item.call_id, ".call_id");
  switch (item.type) {
    case "function_call":
    case "custom_tool_call": {
      const field = item.type === "function_call" ? "arguments" : "input";
      const text = string(item[field], `.${field}`);
      const link = {
        callId: callId(),
        tool: string(item.name, ".name"),
        namespace: item.namespace as string | undefined,
        source: item,
      };
      return withField(item, field, visit({ kind: "call", text, isFreeform: field === "input", ...link }) ?? text);
    }
    case "shell_call":
    case "apply_patch_call": {
      const [tool, field] = item.type === "shell_call" ? ["shell", "action"] : ["apply_patch", "operation"];
      const input = fields(item[field], `.${field}`);
      const stub = visit({ kind: "call", text: JSON.stringify(input), callId: callId(), tool, source: item });
      // Their fields are fixed, so a stub goes in the one that holds text.
      const shortened = tool === "shell" ? { commands: [stub] } : "diff" in input && { diff: stub };
      return stub ? { ...item, [field]: { ...input, ...shortened } } : item;
    }
    case "function_call_output":
    case "custom_tool_call_output":
    case "apply_patch_call_output":
    case "local_shell_call_output": {
      const id = string(item.call_id ?? item.id, ".call_id");
      const other = (block: Fields) => walkBlock(block, visit, id);
      const result = { callId: id, isError: item.status === "failed" };
      const output = walkResult(item.output, ".output", result, visit, other, "input_text");
      return withField(item, "output", output ?? item.output);
    }
    case "shell_call_output": {
      const runs = mapBlocks(item.output, ".output", (run) => run);
      const text = lines(...runs.flatMap((run) => [run.stdout, run.stderr]));
      const stdout = visit({ kind: "result", text, callId: callId() });
      return stdout ? { ...item, output: [{ ...runs.at(-1), stdout, stderr: "" }] } : item;
    }
    case "computer_call_output": {
      const { type, image_url, file_id } = fields(item.output, ".output");
      const isArchived = visit({ kind: "media", text: String(image_url ?? file_id), callId: callId() });
      return isArchived ? { ...item, output: { type, image_url: BLANK_SCREENSHOT } } : item;
    }
    case "image_generation_call": {
      if (item.revised_prompt) visit({ kind: "opaque", text: String(item.revised_prompt) });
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
    case "refusal":
      return walkRefusal(block, visit);
    case "input_image":
    case "input_audio":
    case "input_file": {
      const text = String(block.image_url ?? block.audio_url ?? block.file_data ?? block.file_url ?? block.file_id);
      return walkFile(block, { text, detail: block.detail, callId }, block.filename, visit, "input_text");
    }
    default:
      return opaque(block, visit, callId);
  }
}
