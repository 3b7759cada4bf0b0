/**
 * What a model demands of each tool call in its history.
 */
export type CallRule = "signed" | "shortId";
