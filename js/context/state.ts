import { invalid } from "../error.js";
import { isFields } from "../formats/shape.js";
import { toJson } from "../wasm/json.js";
import { utf8 } from "../wasm/text.js";

/** A saved state, in the pieces that its owners take. */
interface Pieces {
  texts: [string, string][];
  catalog?: unknown;
  additions?: unknown;
  /** The core's. */
  state?: Uint8Array;
}

export function splitState(saved: unknown): Pieces {
  if (saved === undefined || saved === null) return { texts: [] };
  if (!isFields(saved)) throw invalid("invalid_state", "state", "must be the object that state() returned");
  const { texts = {}, catalog, additions, ...state } = saved;
  if (!isFields(texts) || Object.values(texts).some((text) => typeof text !== "string")) {
    throw invalid("invalid_state", "state.texts", "must be an object of strings");
  }
  return {
    texts: Object.entries(texts) as [string, string][],
    catalog,
    additions,
    state: utf8(toJson(state, "state", "invalid_state")),
  };
}
