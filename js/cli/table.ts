export const number = (value: number): string => Math.round(value).toLocaleString("en-US");

/** Lays out rows under a heading row. Columns of numbers are aligned right. */
export function table(rows: (string | number)[][]): string {
  // Text from a file must not be able to steer the terminal.
  const show = (cell: string | number): string =>
    typeof cell === "number" ? number(cell) : cell.replace(/\p{Cc}/gu, "�");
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
