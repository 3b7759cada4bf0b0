// A citation names its document by number, counting through the whole request.
import { plain } from "./instances.js";
import { type Fields, isFields, walkContent, without } from "./shape.js";

/** A web page is cited by its URL instead. */
export const citesByNumber = ({ citations }: Fields): boolean =>
  Array.isArray(citations) && citations.some((citation) => !citation?.url);

/** What each document and search result holds. */
function sourcesIn(content: unknown): unknown[] {
  if (Array.isArray(content)) return content.flatMap(sourcesIn);
  if (!isFields(content)) return [];
  return content.type === "document" || content.type === "search_result"
    ? [content.content ?? content.source]
    : sourcesIn(content.content);
}

export function withoutLostCitations(shown: unknown[], history: unknown[]): unknown[] {
  const kept = new Set(sourcesIn(shown));
  if (sourcesIn(history).every((source) => kept.has(source))) return shown;
  return (shown as Fields[]).map((message) => {
    if (!Array.isArray(message.content) || !message.content.some(citesByNumber)) return message;
    const mend = (block: Fields) => (citesByNumber(block) ? without(block, "citations") : block);
    return walkContent(plain(message) as Fields, () => undefined, mend);
  });
}
