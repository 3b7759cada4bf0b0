// Which attachments a tool's result may carry. A provider rejects the whole request over any other,
// and goes on rejecting it for as long as the result is in the history.
import type { ToolMedia, ToolResult } from "./format.js";

const EVERY_PROVIDER = /^(image\/(png|jpeg|gif|webp)|application\/pdf)$/;
const GEMINI = /^(image\/(png|jpeg|webp|hei[cf])|application\/pdf|(audio|video|text)\/.+)$/;
/** Anthropic's limit, in base64. */
const MAX_IMAGE_LENGTH = 5 * 2 ** 20;

/** `result` with a note in place of each attachment that a request in this format cannot carry. */
export function showable(result: ToolResult, format?: string): ToolResult {
  const isTaken = ({ mediaType, data }: ToolMedia): boolean =>
    (format === "gemini" ? GEMINI : EVERY_PROVIDER).test(mediaType) &&
    !(format === "anthropic" && mediaType.startsWith("image/") && data.length > MAX_IMAGE_LENGTH);
  const all = (result.media ?? []).map((each) => ({ ...each, mediaType: each.mediaType.toLowerCase() }));
  const media = all.filter(isTaken);
  const note = media.length < all.length ? "\n[An attachment of this type or size cannot be shown to you.]" : "";
  return { ...result, text: result.text + note, media };
}
