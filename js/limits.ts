// What may enter WebAssembly memory, which never shrinks. Message text passes through in pieces, and has no limit.
import { invalid } from "./error.js";

const MILLION = 1_000_000;

export const LIMITS = {
  /** In one request. */
  messages: MILLION,
  /** Characters of options, a saved state or a catalog, as JSON. */
  json: 64 * MILLION,
  /** Characters of one tool definition, pin or summary. No window holds as many. */
  text: 8 * MILLION,
};

export function checkLimit(size: number, limit: number, field: string, unit = "characters"): void {
  if (size > limit) throw invalid("limit_exceeded", field, `has ${size} ${unit}, and the limit is ${limit}`);
}
