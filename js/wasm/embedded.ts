import type { WasmSources } from "./sources.js";

/** Every module as a lazily imported chunk of JavaScript, which no bundler can lose. */
export const embedded: WasmSources = {
  core: () => import("embedded:core").then(inflate),
  o200k_base: () => import("embedded:o200k_base").then(decode),
  cl100k_base: () => import("embedded:cl100k_base").then(decode),
};

interface Chunk {
  default: string;
}

/** Base64 compresses badly in transit, so code is gzipped before it is encoded. */
async function inflate(chunk: Chunk): Promise<ArrayBuffer> {
  // `Response` could collect the stream, but takes Node 40 ms to load.
  const reader = new Blob([decode(chunk)]).stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const parts: BlobPart[] = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) parts.push(part.value);
  return new Blob(parts).arrayBuffer();
}

/** Uses the runtime's own decoder where there is one: the loop takes 10 ms for a vocabulary. */
function decode({ default: base64 }: Chunk): Uint8Array<ArrayBuffer> {
  const { fromBase64 } = Uint8Array as { fromBase64?(text: string): Uint8Array<ArrayBuffer> };
  const { Buffer } = globalThis as { Buffer?: { from(text: string, encoding: string): Uint8Array<ArrayBuffer> } };
  if (fromBase64) return fromBase64(base64);
  if (Buffer) return Buffer.from(base64, "base64");
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
