/**
 * Where a window figure came from, most trusted first.
 */
export type WindowSource = "learned" | "host" | "discovered" | "table" | "family" | "default";
