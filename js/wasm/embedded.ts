import type { WasmSources } from "./sources.js";

/** Every module as a lazily imported chunk of JavaScript, which no bundler can lose. */
export const embedded: WasmSources = {
  core: () => import("embedded:core").then(inflate),
};

/** Base64 compresses badly in transit, so the bytes are gzipped before they are encoded. */
function inflate(chunk: { default: string }): Promise<ArrayBuffer> {
  const stream = new Blob([decode(chunk.default)]).stream();
  return new Response(stream.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

function decode(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
