import { createContext } from "contextfold";
import { deepFreeze } from "../support/auditor.js";

/** Prepares `body` for each model in turn, in one context, and returns the last request. */
export async function afterSwitch(format, ids, body) {
  const context = await createContext({ format, models: ids.map((id) => ({ id, contextWindow: 100_000 })) });
  let request;
  for (const model of ids) ({ request } = await context.prepare(deepFreeze({ ...body, model })));
  return request;
}

/** Prepares `body` in a small window with no summariser, so that whatever is old and large is stubbed. */
export async function compacted(format, id, body) {
  const context = await createContext({ format, models: [{ id, contextWindow: 16_000 }] });
  const { request } = await context.prepare(body, { force: true });
  const archive = await Promise.all(context.archived().map((entry) => context.restore(entry.id)));
  return { context, request, archive };
}
