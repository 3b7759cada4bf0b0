import { unstable_startWorker } from "wrangler";

/** Runs a Worker in workerd until the test ends. Resolves to a function that fetches JSON from it. */
export async function startWorker(t, options) {
  const server = { hostname: "127.0.0.1", port: 0 };
  const dev = { server, inspector: false, logLevel: "error", watch: false, persist: false };
  const worker = await unstable_startWorker({ compatibilityDate: "2026-01-01", ...options, dev });
  t.after(() => worker.dispose());
  return async (path = "") => (await worker.fetch(`http://localhost/${path}`)).json();
}
