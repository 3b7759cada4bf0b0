// Values from drivers and callbacks that JSON cannot carry as they are.
import { bytesOf } from "../bytes.js";

const BLOB_PREVIEW_BYTES = 256;

/** A callback's result as text. */
export function textOf(result: unknown): string {
  if (typeof result === "string") return result;
  return JSON.stringify(result, (_, value) => writable(value)) ?? "";
}

/** JSON throws on a big integer, and writes the others as `{}`. */
function writable(value: unknown): unknown {
  if (typeof value === "bigint" || value instanceof Error) return String(value);
  if (value instanceof Map) return Object.fromEntries(value);
  return value instanceof Set ? [...value] : value;
}

/** Rows whose cells are tagged as the core's renderer expects. */
export function tagRows(rows: unknown, mayWrite: boolean): object[] {
  // A driver answers a write with a summary, or with nothing.
  const list = mayWrite && !Array.isArray(rows) ? [rows].filter(Boolean) : rows;
  if (!Array.isArray(list) || list.some((row) => typeof row !== "object" || row === null)) {
    throw new Error("query() must resolve to an array of row objects");
  }
  return list.map((row) => Object.fromEntries(Object.entries(row).map(([name, cell]) => [name, tag(cell)])));
}

function tag(cell: unknown): unknown {
  if (typeof cell === "bigint" || typeof cell === "number") return { literal: String(cell) };
  if (typeof cell !== "object" || cell === null) return cell ?? null;
  if (cell instanceof Date) return timestamp(cell);
  if (cell instanceof ArrayBuffer || ArrayBuffer.isView(cell)) return blob(bytesOf(cell));
  return { literal: textOf(cell) };
}

function blob(bytes: Uint8Array): object {
  const digits = Array.from(bytes.subarray(0, BLOB_PREVIEW_BYTES), (byte) => byte.toString(16).padStart(2, "0"));
  return { hex: digits.join(""), bytes: bytes.length };
}

/**
 * Drivers read a date or timestamp without a zone as local time, so UTC could show the wrong day.
 * Local time with its offset keeps both the clock and the instant. Midnight UTC is how the other
 * drivers spell a date.
 */
function timestamp(date: Date): string {
  const [time, offset] = [date.getTime(), -date.getTimezoneOffset()];
  if (Number.isNaN(time)) return String(date);
  if (offset === 0 || time % 86_400_000 === 0) return date.toISOString();
  const zone = new Date(Math.abs(offset) * 60_000).toISOString().slice(11, 16);
  return new Date(time + offset * 60_000).toISOString().replace("Z", (offset < 0 ? "-" : "+") + zone);
}
