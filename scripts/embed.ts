// Turns `embedded:NAME` and `embedded-image:NAME` into the chunks that js/wasm/embedded.ts reads.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { gzipAsync } from "@gfx/zopfli";
import type { Plugin } from "esbuild";
import { wasmPath } from "./wasm.ts";

/** Engines parse many strings of this size sooner than one long one. */
const PART_BYTES = 48 * 1024;
const HEADER_BYTES = 8;
const DATA_SECTIONS = [11, 12];

// Zopfli rethrows every uncaught error from its own minified source, which buries the message.
process.removeAllListeners("uncaughtException");

/** Zopfli writes ordinary gzip, 5% smaller than zlib's, in seconds. */
const compress = (wasm: Buffer, quick: boolean) => (quick ? gzipSync(wasm) : gzipAsync(wasm, { numiterations: 15 }));

export const embed = (quick: boolean): Plugin => ({
  name: "embed",
  setup(builder) {
    builder.onResolve({ filter: /^embedded(-image)?:/ }, ({ path }) => {
      const [namespace, name] = path.split(":");
      return { namespace, path: name };
    });
    builder.onLoad({ filter: /./, namespace: "embedded" }, async ({ path }) => ({
      contents: await compress(readFileSync(wasmPath(path)), quick),
      loader: "base64",
    }));
    builder.onLoad({ filter: /./, namespace: "embedded-image" }, ({ path }) => {
      const wasm = readFileSync(wasmPath(path));
      const image = { code: withoutData(wasm).toString("base64"), ...initialMemory(wasm) };
      return { contents: `export default ${JSON.stringify(image)}` };
    });
  },
});

/** A module is a header and then sections, each an id, a LEB128 length and that many bytes. */
function withoutData(wasm: Buffer): Buffer {
  const kept = [wasm.subarray(0, HEADER_BYTES)];
  for (let start = HEADER_BYTES; start < wasm.length; ) {
    const body = start + 2 + wasm.subarray(start + 1).findIndex((byte) => byte < 128);
    const end = body + wasm.subarray(start + 1, body).reduceRight((length, byte) => length * 128 + (byte % 128), 0);
    if (!DATA_SECTIONS.includes(wasm.readUint8(start))) kept.push(wasm.subarray(start, end));
    start = end;
  }
  return Buffer.concat(kept);
}

function initialMemory(wasm: Buffer<ArrayBuffer>): { offset: number; parts: string[] } {
  const unusedImports = new Proxy({}, { get: () => new Proxy({}, { get: () => () => {} }) });
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(wasm), unusedImports);
  const memory = Buffer.from((exports.memory as WebAssembly.Memory).buffer);
  const [offset, end] = [memory.findIndex(Boolean), memory.findLastIndex(Boolean) + 1];
  const parts = [];
  for (let at = offset; at < end; at += PART_BYTES)
    parts.push(memory.toString("base64", at, Math.min(at + PART_BYTES, end)));
  return { offset, parts };
}
