import type { Explanation } from "../generated/types/Explanation.js";

export const number = (value: number): string => Math.round(value).toLocaleString("en-US");

/** Text from a file must not be able to steer the terminal. */
export const printable = (text: string): string => text.replace(/[\t\r\n]+/g, " ").replace(/\p{Cc}/gu, "�");

/** The window, and a warning where it is only a guess. */
export const windowOf = ({ contextWindow, windowSource }: Explanation): string =>
  number(contextWindow) + (windowSource === "default" ? " (assumed; set it with --window or --model)" : "");

/** Lays out rows under a heading row. Columns of numbers are aligned right. */
export function table(rows: (string | number)[][]): string {
  const show = (cell: string | number): string => (typeof cell === "number" ? number(cell) : printable(cell));
  const columns = (rows[0] ?? []).map((_, column) => ({
    width: rows.reduce((widest, row) => Math.max(widest, show(row[column] ?? "").length), 0),
    isNumeric: typeof rows.at(-1)?.[column] === "number",
  }));
  const line = (row: (string | number)[]): string =>
    columns
      .map(({ width, isNumeric }, column) => show(row[column] ?? "")[isNumeric ? "padStart" : "padEnd"](width))
      .join("  ");
  return rows.map((row) => line(row).trimEnd()).join("\n");
}
