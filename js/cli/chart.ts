import { plot } from "asciichart";
import type { Turn } from "../replay/replay.js";
import { number } from "./table.js";

const CHART_HEIGHT = 14;
const AXIS_WIDTH = 10;

/** Tokens over time under a line for the threshold, with a mark below each compaction. */
export function chart(rows: Pick<Turn, "tokens" | "compaction">[], threshold: number): string {
  const width = Math.max(20, (process.stdout.columns || 100) - AXIS_WIDTH - 4);
  const columns = Array.from({ length: width }, (_, column) => {
    const start = Math.floor((column * rows.length) / width);
    return rows.slice(start, Math.max(start + 1, Math.floor(((column + 1) * rows.length) / width)));
  });
  // Where turns share a column, it shows the drop if there was one, and otherwise the peak.
  const tokens = columns.map(
    (turns) => turns.find((row) => row.compaction)?.tokens ?? Math.max(...turns.map((row) => row.tokens)),
  );
  const lines = plot([columns.map(() => threshold), tokens], {
    height: CHART_HEIGHT,
    min: 0,
    offset: 2,
    format: (value) =>
      number(value)
        .padStart(AXIS_WIDTH - 1)
        .padEnd(AXIS_WIDTH),
  });
  const isNew = (column: number): boolean => columns[column]?.[0] !== columns[column - 1]?.[0];
  const marks = columns.map((turns, column) => (isNew(column) && turns.some((row) => row.compaction) ? "▲" : " "));
  const margin = " ".repeat(AXIS_WIDTH);
  return `${lines}\n${`${margin}${marks.join("")}`.trimEnd()}\n${margin}Tokens per turn. The level line is the threshold (${number(threshold)}); ▲ is a compaction.`;
}
