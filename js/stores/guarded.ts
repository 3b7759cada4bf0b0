// How contexts and adapters alike call the host's store.
import { bounded, throwIfAborted } from "../abort.js";
import { ContextfoldError, describe } from "../error.js";
import type { Engine } from "../wasm/engine.js";
import type { Store } from "./store.js";

/** Calls a store within the time limit. A failure is `store_failed`, and quotes no credential. @internal */
export type UseStore = <T>(call: (store: Store) => T, signal?: AbortSignal, name?: string) => Promise<Awaited<T>>;

/** @internal */
export function guarded(engine: Engine, store: Store, timeoutMs: number): UseStore {
  return async (call, signal, name = "the store"): Promise<Awaited<ReturnType<typeof call>>> => {
    try {
      return await bounded(() => call(store), signal, timeoutMs);
    } catch (cause) {
      throwIfAborted(signal);
      throw new ContextfoldError("store_failed", `${name} failed: ${engine.redact(describe(cause))}`, {}, cause);
    }
  };
}

/** Deletes the `known` keys, and any other that the store can list under `prefix`. @internal */
export async function deleteKeys(useStore: UseStore, prefix: string, known: string[], signal?: AbortSignal) {
  const found = await useStore(async (store) => [...((await store.keys?.(prefix)) ?? [])], signal);
  for (const key of new Set([...known, ...found.filter((each) => each.startsWith(prefix))]))
    await useStore((store) => store.delete?.(key), signal);
}
