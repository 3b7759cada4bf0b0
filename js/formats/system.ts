// Finding the system prompt, and adding to it.
import { plain } from "./instances.js";
import { type Fields, isFields } from "./shape.js";

/** Separates the system messages at the start of a list from the conversation. */
export function splitSystem(all: unknown[]): { system: unknown[]; messages: unknown[] } {
  const first = all.findIndex((each) => !isFields(each) || (each.role !== "system" && each.role !== "developer"));
  const length = first < 0 ? all.length : first;
  return { system: all.slice(0, length), messages: all.slice(length) };
}

/** Content that is a string or a list of text blocks, with `text` once and without `stale`. */
export function appendText(content: unknown, text: string, stale = "", block: Fields = { type: "text" }): unknown {
  if (Array.isArray(content)) {
    const kept = content.filter((each) => !stale || each?.text !== stale);
    return !text || kept.some((each) => each?.text === text) ? kept : [...kept, { ...block, text }];
  }
  const given = typeof content === "string" ? content : "";
  const kept = stale ? given.replace(`\n\n${stale}`, "").replace(stale, "") : given;
  return kept.includes(text) ? kept : kept ? `${kept}\n\n${text}` : text;
}

/** Some providers take only one system message, so the text joins the last. */
export function appendSystem(system: unknown[], text: string, stale?: string): unknown[] {
  const last = plain(system.at(-1) ?? { role: "system" }) as Fields;
  return [...system.slice(0, -1), { ...last, content: appendText(last.content, text, stale) }];
}
