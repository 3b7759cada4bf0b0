/**
 * What a part is. Formats map their own block types onto these.
 */
export type PartKind = "text" | "reasoning" | "sealed" | "call" | "result" | "media" | "document" | "author" | "schema" | "opaque" | "link" | "encrypted";
