import type { Runtime } from "./runtimes.ts";

/** Measures one topic and prints its tables. */
export type Suite = (settings: { runtimes: Runtime[]; rounds: number }) => Promise<void>;

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

/** The median of each round's own ratio, so that a slow spell on the machine cancels out. */
export function medianRatio(above: number[], below: number[]): number {
  return median(above.map((value, round) => value / (below[round] ?? Number.NaN)));
}

/** Runs every contestant once per round, in turn, and returns each one's results. */
export async function inRounds<T>(rounds: number, contestants: (() => Promise<T>)[]): Promise<T[][]> {
  const results = contestants.map((): T[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, run] of contestants.entries()) results[index]?.push(await run());
  }
  return results;
}

export const figure = (value: number): string => value.toFixed(Math.abs(value) < 20 ? 1 : 0);
export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

export function printTable(title: string, head: string[], rows: string[][]): void {
  const lines = [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log(`\n### ${title}\n\n${lines.join("\n")}`);
}
