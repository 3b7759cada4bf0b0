// Checking and rebuilding the JSON shapes that formats share.
import type { Part, Role, Visit } from "./format.js";

export type Fields = Record<string, unknown>;

/** A value of the wrong shape. Each level that it passes on the way out adds to its path. */
export class Malformed extends Error {
  path: string;

  constructor(path: string, expected: string, value: unknown) {
    const found = typeof value === "string" ? JSON.stringify(value.slice(0, 40)) : kindOf(value);
    super(`must be ${expected}, but is ${found}`);
    this.path = path;
  }
}

function kindOf(value: unknown): string {
  if (value === undefined) return "missing";
  if (value === null || typeof value === "number" || typeof value === "boolean") return String(value);
  return Array.isArray(value) ? "an array" : typeof value === "object" ? "an object" : `a ${typeof value}`;
}

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The objects in a value that may not be a list. */
export const objectsIn = (list: unknown): Fields[] => (Array.isArray(list) ? list.filter(isFields) : []);

export const isFunction = (value: unknown): boolean => typeof value === "function";

/** A field of a value that may not be an object. */
export const valueAt = (value: unknown, name: string): unknown => (isFields(value) ? value[name] : undefined);

export function fields(value: unknown, path: string): Fields {
  if (!isFields(value)) throw new Malformed(path, "an object", value);
  return value;
}

export function list(value: unknown, path: string): unknown[] {
  if (!Array.isArray(value)) throw new Malformed(path, "an array", value);
  return value;
}

export function string(value: unknown, path: string): string {
  if (typeof value !== "string") throw new Malformed(path, "a string", value);
  return value;
}

export function roleOf(message: Fields, roles: Record<string, Role>): Role {
  const name = message.role;
  const role = typeof name === "string" && Object.hasOwn(roles, name) ? roles[name] : undefined;
  if (!role) throw new Malformed(".role", `one of ${Object.keys(roles).join(", ")}`, name);
  return role;
}

/** Maps a list of blocks, where `null` removes one. Returns the list itself when nothing changed. */
export function mapBlocks(value: unknown, path: string, map: (block: Fields) => Fields | null): Fields[] {
  const blocks = list(value, path) as Fields[];
  let mapped: Fields[] | undefined;
  for (let index = 0; index < blocks.length; index++) {
    try {
      const block = map(fields(blocks[index], ""));
      if (block !== blocks[index]) mapped ??= blocks.slice(0, index);
      if (block) mapped?.push(block);
    } catch (error) {
      if (error instanceof Malformed) error.path = `${path}[${index}]${error.path}`;
      throw error;
    }
  }
  return mapped ?? blocks;
}

/** Visits a block that is one part, and applies the answer. */
export function edit(block: Fields, part: Part, visit: Visit, replace?: (text: string) => Fields): Fields | null {
  const text = visit(part);
  return text === null ? null : text === undefined || !replace ? block : replace(text);
}

/** Visits a block that the format does not know. A cache marker moves each turn, so it is no part of it. */
export function opaque(block: Fields, visit: Visit, callId?: string): Fields | null {
  return edit(block, { kind: "opaque", text: JSON.stringify(without(block, "cache_control")), callId }, visit);
}

/** Visits an image, recording or file. Its name is counted, and stays beside its placeholder. */
export function walkFile(
  block: Fields,
  part: Omit<Part, "kind">,
  name: unknown,
  visit: Visit,
  textType?: string,
): Fields | null {
  if (name) visit({ kind: "opaque", text: String(name), callId: part.callId });
  return edit(block, { kind: "media", ...part }, visit, (text) => textBlock(lines(name, text), block, textType));
}

/** Visits the words with which a model declined. */
export function walkRefusal(holder: Fields, visit: Visit): Fields {
  const text = string(holder.refusal, ".refusal");
  return withField(holder, "refusal", visit({ kind: "text", text }) ?? text);
}

export const lines = (...texts: unknown[]): string => texts.filter(Boolean).join("\n");

/** `object` with `value` in `field`, or itself if it has that already. */
export function withField(object: Fields, field: string, value: unknown): Fields {
  return object[field] === value ? object : { ...object, [field]: value };
}

export function without(object: Fields, ...names: string[]): Fields {
  return Object.fromEntries(Object.entries(object).filter(([name]) => !names.includes(name)));
}

/** A text block that takes over another block's cache marker. */
export function textBlock(text: string, replaced: Fields = {}, type = "text"): Fields {
  return replaced.cache_control ? { type, text, cache_control: replaced.cache_control } : { type, text };
}

/**
 * Visits a tool result's content, which is a string or a list of blocks. Its text blocks count as
 * one part; `other` visits each of the rest. Returns the new content, or `null` to remove the result.
 */
export function walkResult(
  content: unknown,
  path: string,
  result: Omit<Part, "kind" | "text">,
  visit: Visit,
  other: (block: Fields) => Fields | null,
  textType = "text",
): unknown {
  if (content === undefined || content === null || typeof content === "string") {
    const text = visit({ kind: "result", text: content ?? "", ...result });
    return text === undefined ? (content ?? undefined) : text;
  }
  const texts: Fields[] = [];
  mapBlocks(content, path, (block) => {
    if (block.type === textType && string(block.text, ".text") !== undefined) texts.push(block);
    return block;
  });
  const text = visit({ kind: "result", text: texts.map((block) => block.text).join("\n"), ...result });
  const blocks = mapBlocks(content, path, (block) => {
    if (block.type !== textType) return other(block);
    return typeof text !== "string" ? block : block === texts[0] ? textBlock(text, texts.at(-1), textType) : null;
  });
  return text === null ? null : blocks;
}

/** `tools` followed by each of `added` whose name is new. */
export function appendTools<Tool extends { name: string }>(
  tools: unknown,
  added: Tool[],
  nameOf: (tool: Fields) => unknown,
  define: (tool: Tool) => Fields,
): unknown[] {
  const present = list(tools ?? [], ".tools");
  const names = new Set(present.filter(isFields).map(nameOf));
  return [...present, ...added.filter(({ name }) => !names.has(name)).map(define)];
}

/** Visits a message whose `content` is a string or a list of blocks. */
export function walkContent(message: Fields, visit: Visit, walkBlock: (block: Fields) => Fields | null): Fields {
  const { content } = message;
  const walked =
    typeof content === "string"
      ? (visit({ kind: "text", text: content }) ?? content)
      : mapBlocks(content, ".content", walkBlock);
  return withField(message, "content", walked);
}

/** `messages`, or the caller's string while they are only what it was `read` as. */
export function orPrompt(given: unknown, messages: unknown[], read: unknown[]): unknown {
  return typeof given === "string" && JSON.stringify(messages) === JSON.stringify(read) ? given : messages;
}

export const dataUrl = (mediaType: unknown, base64: unknown): string => `data:${mediaType};base64,${base64}`;

/** What Gemini accepts as the signature of a call that it did not make. */
export const NO_SIGNATURE = "skip_thought_signature_validator";
