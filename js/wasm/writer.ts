import type { Part } from "../formats/format.js";
import type { CoreConversation, MessageWriter } from "../generated/core.js";
import type { Engine } from "./engine.js";
import { overText } from "./text.js";

type Write = (core: CoreConversation, parts: Part[]) => MessageWriter;

const writers = new WeakMap<Engine, Write>();

/** Streams parts into the core. The writer that holds them must be emptied before the next call. */
export function writeParts(engine: Engine, core: CoreConversation, parts: Part[]): MessageWriter {
  const write = writers.get(engine) ?? createWriter(engine);
  return write(core, parts);
}

function createWriter(engine: Engine): Write {
  const writer = new engine.MessageWriter();
  let reader: CoreConversation;
  const pass = overText(engine, (length, isLast) => {
    writer.take(reader, length, isLast);
    return length;
  });
  const write: Write = (core, parts) => {
    reader = core;
    for (const { kind, text, callId, tool, isError = false, isRunning = false, detail } of parts) {
      writer.label(kind, callId, tool, isError, isRunning, typeof detail === "string" ? detail : undefined);
      pass(text);
    }
    return writer;
  };
  writers.set(engine, write);
  return write;
}
