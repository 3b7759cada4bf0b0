import { memoryFillers, type WasmSources } from "./sources.js";

/** Every module as a lazily imported chunk of JavaScript, which no bundler can lose. */
export const embedded: WasmSources = {
  core: () => import("embedded:core").then(inflate),
  o200k_base: () => import("embedded-image:o200k_base").then(compileImage),
  cl100k_base: () => import("embedded-image:cl100k_base").then(compileImage),
  importers: () => import("embedded:importers").then(inflate),
  sql: () => import("embedded:sql").then(inflate),
};

/**
 * A module that is nearly all data, kept apart from its code and uncompressed. Inflating the data,
 * or passing it through the compiler, would take longer than the rest of its start-up.
 */
export interface Image {
  code: string;
  /** Where in memory the parts go, end to end. */
  offset: number;
  parts: string[];
}

async function compileImage({ default: image }: { default: Image }): Promise<WebAssembly.Module> {
  const module = await WebAssembly.compile(decode(image.code));
  memoryFillers.set(module, (memory) => {
    let offset = image.offset;
    for (const part of image.parts) {
      const bytes = decode(part);
      new Uint8Array(memory.buffer).set(bytes, offset);
      offset += bytes.length;
    }
  });
  return module;
}

/** Base64 compresses badly in transit, so code is gzipped before it is encoded. */
async function inflate(chunk: { default: string }): Promise<BufferSource> {
  const gzipped = decode(chunk.default);
  // Node takes 40 ms to load its web streams and `Response`.
  const zlib = globalThis.process?.getBuiltinModule?.("node:zlib");
  if (zlib) return zlib.gunzipSync(gzipped);
  return new Response(new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** Uses the runtime's own decoder where there is one: the loop takes 10 ms for a vocabulary. */
function decode(base64: string): Uint8Array<ArrayBuffer> {
  const { fromBase64 } = Uint8Array as { fromBase64?(text: string): Uint8Array<ArrayBuffer> };
  const { Buffer } = globalThis as { Buffer?: { from(text: string, encoding: string): Uint8Array<ArrayBuffer> } };
  if (fromBase64) return fromBase64(base64);
  if (Buffer) return Buffer.from(base64, "base64");
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
