import type { Format, ToolResult } from "../formats/format.js";
import { lines } from "../formats/shape.js";
import type { Engine } from "../wasm/engine.js";

/** `result` with a note in place of the attachments that a request in this format cannot carry. @internal */
export function showable(engine: Engine, { vendor }: Format, result: ToolResult): ToolResult {
  const all = (result.media ?? []).map((each) => ({ ...each, mediaType: each.mediaType.toLowerCase() }));
  const notes = all.map(({ mediaType, data }) => engine.withholding(vendor, mediaType, data.length));
  const text = lines(result.text, ...new Set(notes));
  return { ...result, text, media: all.filter((_, index) => !notes[index]) };
}
