/**
 * Why a compaction ran.
 */
export type CompactionReason = "threshold" | "window" | "overflow" | "forced";
