import type { Recording } from "../replay/recording.js";
import { type ReplayOptions, replay, type Turn } from "../replay/replay.js";
import type { Arguments } from "./arguments.js";
import { chart } from "./chart.js";
import { number, printable, table, windowOf } from "./table.js";

type Row = Omit<Turn, "request" | "context" | "turns">;

export async function replayCommand(recording: Recording, { json, options }: Arguments): Promise<number> {
  const { rows, last } = await replayWithProgress(recording, options);
  const explanation = last.context.explain();
  const { contextWindow, threshold, archived } = explanation;
  const peak = rows.reduce((highest, { tokens, error }) => (error ? highest : Math.max(highest, tokens)), 0);
  const compactions = rows.flatMap(({ turn, compaction }) => (compaction ? [{ turn, ...compaction }] : []));
  const { format } = recording;
  if (json) {
    console.log(
      JSON.stringify({ format, contextWindow, threshold, peak, archived, compactions, turns: rows }, null, 2),
    );
  } else {
    const sections = [
      `${number(rows.length)} ${rows.length === 1 ? "turn" : "turns"}, ${format} format, window ${windowOf(explanation)}`,
      chart(rows, threshold),
      compactions.length === 0
        ? "Nothing was compacted."
        : table([
            ["Turn", "Before", "After", "Tiers"],
            ...compactions.map(({ turn, before, after, tiers }) => [turn, before, after, tiers.join(", ")]),
          ]),
      `Largest request: ${number(peak)} tokens. Without compaction: ${number(last.uncompacted)}. Archived: ${number(archived)} entries.`,
    ];
    console.log(sections.join("\n\n"));
  }
  const failures = rows.filter((row) => row.error);
  const [first] = failures;
  if (!first) return 0;
  console.error(
    printable(`contextfold: ${failures.length} of the turns cannot fit. At turn ${first.turn}, ${first.error}`),
  );
  return 1;
}

async function replayWithProgress(recording: Recording, options: ReplayOptions): Promise<{ rows: Row[]; last: Turn }> {
  const rows: Row[] = [];
  let last: Turn | undefined;
  for await (last of replay(recording, options)) {
    const { request, context, turns, ...row } = last;
    rows.push(row);
    if (process.stderr.isTTY) process.stderr.write(`\rReplaying turn ${row.turn} of ${turns}`);
  }
  if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
  if (!last) throw new Error("the conversation has no turn for a model to answer");
  return { rows, last };
}
