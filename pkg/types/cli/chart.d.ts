import type { Turn } from "../replay/replay.js";
/** Tokens over time under a line for the threshold, with a mark below each compaction. */
export declare function chart(rows: Pick<Turn, "tokens" | "compaction">[], threshold: number): string;
