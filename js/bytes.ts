/** Short enough to pass as the arguments of one call. */
const PIECE = 8192;

export function bytesOf(source: ArrayBuffer | ArrayBufferView): Uint8Array {
  return ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source);
}

/** One character for each byte, as `btoa` takes them. */
export function byteString(bytes: Uint8Array): string {
  let text = "";
  for (let start = 0; start < bytes.length; start += PIECE)
    text += Reflect.apply(String.fromCharCode, null, bytes.subarray(start, start + PIECE));
  return text;
}
