import * as exports from "../generated/core.js";
import { compile } from "./sources.js";

/** The core module's exports. */
export type Engine = typeof exports & { memory: WebAssembly.Memory };

let engine: Engine | undefined;

export async function loadEngine(): Promise<Engine> {
  if (engine) return engine;
  const { memory } = await exports.default({ module_or_path: await compile("core") });
  engine ??= { ...exports, memory };
  return engine;
}
