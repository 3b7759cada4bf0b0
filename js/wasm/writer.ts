import type { Part } from "../formats/format.js";
import type { MessageWriter } from "../generated/core.js";
import type { Engine } from "./engine.js";
import { overText } from "./text.js";

const writers = new WeakMap<Engine, (parts: Part[]) => MessageWriter>();

/** Streams parts into the core. The writer that holds them must be emptied before the next call. */
export function writeParts(engine: Engine, parts: Part[]): MessageWriter {
  let write = writers.get(engine);
  if (!write) {
    write = createWriter(engine);
    writers.set(engine, write);
  }
  return write(parts);
}

function createWriter(engine: Engine): (parts: Part[]) => MessageWriter {
  const writer = new engine.MessageWriter();
  const pass = overText(engine, (length, isLast) => {
    writer.take(length, isLast);
    return length;
  });
  return (parts) => {
    for (const { kind, text, callId, tool, isError = false, isRunning = false, detail } of parts) {
      writer.label(kind, callId, tool, isError, isRunning, typeof detail === "string" ? detail : undefined);
      pass(text);
    }
    return writer;
  };
}
