import { type Fields, isFields } from "../../formats/shape.js";

/** pi has one spelling for all providers, which is nearest to Anthropic's. */
export function readPi(entries: Fields[]): Fields | undefined {
  if (entries[0]?.type !== "session") return undefined;
  // Its event stream also has each message at its start, and after each update.
  const finished = entries.filter(({ type }) => type === "message" || type === "message_end");
  const logged = finished.map(({ message }) => message).filter(isFields);

  const messages: { role: unknown; content: unknown[] }[] = [];
  for (const [index, { role, content, toolCallId, isError }] of logged.entries()) {
    const blocks = [content || []].flat().map(blockOf);
    if (role === "toolResult") {
      if (logged[index - 1]?.role !== role) messages.push({ role: "user", content: [] });
      messages
        .at(-1)
        ?.content.push({ type: "tool_result", tool_use_id: toolCallId, content: blocks, is_error: isError });
    } else if ((role === "user" || role === "assistant") && blocks.length > 0) {
      messages.push({ role, content: blocks });
    }
  }
  return { messages, model: logged.findLast(({ model }) => model)?.model };
}

function blockOf(block: unknown): unknown {
  if (!isFields(block)) return { type: "text", text: block };
  switch (block.type) {
    case "toolCall":
      return { type: "tool_use", id: block.id, name: block.name, input: block.arguments };
    case "thinking":
      return { type: "thinking", thinking: block.thinking, signature: block.thinkingSignature };
    case "image":
      return { type: "image", source: { type: "base64", media_type: block.mimeType, data: block.data } };
    default:
      return block;
  }
}
