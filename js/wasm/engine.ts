import * as exports from "../generated/core.js";
import { compile } from "./sources.js";

/** The core module's exports. */
export type Engine = typeof exports & { memory: WebAssembly.Memory };

let engine: Engine | undefined;

export async function loadEngine(): Promise<Engine> {
  if (engine) return engine;
  // The glue's asynchronous start touches `Response`, which costs Node 40 ms to load.
  const { memory } = exports.initSync({ module: await compile("core") });
  engine ??= { ...exports, memory };
  return engine;
}
