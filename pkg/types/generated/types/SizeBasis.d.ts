/**
 * What a size rests on.
 */
export type SizeBasis = "usage" | "count" | "calibrated" | "estimate";
