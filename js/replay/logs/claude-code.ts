import { type Fields, isFields, valueAt } from "../../formats/shape.js";

/** The model named by notices that the program wrote itself. */
const NO_MODEL = "<synthetic>";

export function readClaudeCode(entries: Fields[]): Fields | undefined {
  const all = entries.filter(({ message }) => valueAt(message, "role"));
  if (all.length === 0) return undefined;
  // Sub-agents' entries are interleaved with the main agent's, or else fill a file of their own.
  const main = all.filter((entry) => !entry.isSidechain && !entry.parent_tool_use_id);

  const messages: Fields[] = [];
  const byId = new Map<unknown, Fields>();
  for (const message of (main.length > 0 ? main : all).map((entry) => entry.message).filter(isFields)) {
    // Each block has an entry of its own, and results may stand between the calls of one reply.
    const begun = byId.get(message.id) ?? messages.at(-1);
    if (begun?.role === message.role && Array.isArray(begun?.content) && Array.isArray(message.content)) {
      begun.content.push(...message.content);
    } else {
      messages.push(message);
      // Any other id may be a redacted one, which all messages share.
      if (String(message.id).startsWith("msg_")) byId.set(message.id, message);
    }
  }
  return { messages, model: messages.findLast(({ model }) => model && model !== NO_MODEL)?.model };
}
