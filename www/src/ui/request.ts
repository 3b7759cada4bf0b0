// A request as the page lists it: one row for each tool definition and each part of a message.
import type { ArchiveEntry, Breakdown } from "contextfold";
import { contentsOf, type Recording } from "contextfold/replay";

export interface Row {
  label: string;
  kind: keyof Breakdown;
  text: string;
  /** contextfold wrote this text, in place of something else. */
  isRewritten: boolean;
  /** The archive entries that the text names. */
  entries: ArchiveEntry[];
}

type Piece = Pick<ArchiveEntry, "role" | "kind"> & { tool?: string | undefined };

export function describe({ role, kind, tool = "Tool" }: Piece): Pick<Row, "label" | "kind"> {
  if (kind === "call") return { label: `${tool} call`, kind: "toolCalls" };
  if (kind === "media" || kind === "document") return { label: "Attachment", kind: "media" };
  if (kind === "result" || role === "tool") return { label: `${tool} result`, kind: "toolResults" };
  if (kind === "reasoning" || kind === "sealed") return { label: "Reasoning", kind: "reasoning" };
  return { label: { system: "System", user: "User", assistant: "Assistant" }[role], kind: role };
}

/** Every text in a conversation, to tell later what contextfold wrote from what it was given. */
export const textsOf = (recording: Recording): Set<string> =>
  new Set(contentsOf(recording).messages.flatMap(({ parts }) => parts.map(({ text }) => text)));

export function rowsOf(request: Recording, originals: Set<string>, archive: ArchiveEntry[]): Row[] {
  const { tools, messages } = contentsOf(request);
  const byId = new Map(archive.map((entry) => [entry.id, entry]));
  const toolOfCall = new Map<string | undefined, string | undefined>();
  const rows: Row[] = [];
  if (tools.length > 0) {
    const text = JSON.stringify(
      tools.map(({ definition }) => definition),
      null,
      2,
    );
    rows.push({ label: "Tool definitions", kind: "tools", text, isRewritten: false, entries: [] });
  }
  for (const { role, parts } of messages) {
    for (const { kind, text, tool, callId } of parts.filter((part) => part.text !== "")) {
      if (kind === "call") toolOfCall.set(callId, tool);
      const isRewritten = !originals.has(text);
      const words = isRewritten ? [...new Set(text.match(/\w+/g))] : [];
      const isNote = isRewritten && kind === "text" && role === "user" && !callId;
      rows.push({
        ...(isNote ? { label: "Note", kind: "notes" } : describe({ role, kind, tool: toolOfCall.get(callId) })),
        text,
        isRewritten,
        entries: words.flatMap((word) => byId.get(word) ?? []),
      });
    }
  }
  return rows;
}
