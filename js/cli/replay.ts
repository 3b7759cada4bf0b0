import { plot } from "asciichart";
import type { Recording } from "../replay/recording.js";
import { replay, type Turn } from "../replay/replay.js";
import type { Arguments } from "./arguments.js";
import { number, table } from "./table.js";

type Row = Omit<Turn, "request" | "context" | "turns">;

const CHART_HEIGHT = 14;
const AXIS_WIDTH = 10;

export async function replayCommand(recording: Recording, { json, options }: Arguments): Promise<number> {
  const rows: Row[] = [];
  let last: Turn | undefined;
  for await (last of replay(recording, options)) {
    const { request, context, turns, ...row } = last;
    rows.push(row);
    if (process.stderr.isTTY) process.stderr.write(`\rReplaying turn ${row.turn} of ${turns}`);
  }
  if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
  if (!last) throw new Error("the conversation has no turn for a model to answer");

  const { contextWindow, threshold, archived, windowSource } = last.context.explain();
  const peak = rows.reduce((highest, row) => Math.max(highest, row.tokens), 0);
  const compactions = rows.flatMap(({ turn, compaction }) => (compaction ? [{ turn, ...compaction }] : []));
  const failures = rows.filter((row) => row.error);
  if (json) {
    console.log(
      JSON.stringify(
        { format: recording.format, contextWindow, threshold, peak, archived, compactions, turns: rows },
        null,
        2,
      ),
    );
  } else {
    const assumed = windowSource === "default" ? " (assumed; set it with --window or --model)" : "";
    const sections = [
      `${number(rows.length)} turns, ${recording.format} format, window ${number(contextWindow)}${assumed}`,
      chart(rows, threshold),
      compactions.length === 0
        ? "No compaction was needed."
        : table([
            ["Turn", "Before", "After", "Tiers"],
            ...compactions.map(({ turn, before, after, tiers }) => [turn, before, after, tiers.join(", ")]),
          ]),
      `Largest request: ${number(peak)} tokens. Without compaction: ${number(last.uncompacted)}. Archived: ${number(archived)} entries.`,
    ];
    console.log(sections.join("\n\n"));
  }
  for (const { turn, error } of failures.slice(0, 1)) {
    console.error(`contextfold: ${failures.length} of the turns cannot fit. At turn ${turn}, ${error}`);
  }
  return failures.length > 0 ? 1 : 0;
}

/** Tokens over time under a line for the threshold, with a mark below each compaction. */
function chart(rows: Row[], threshold: number): string {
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
