/**
 * The public vocabulary that stands in for a model's own.
 */
export type Encoding = "o200k_base" | "cl100k_base";
