export declare function bytesOf(source: ArrayBuffer | ArrayBufferView): Uint8Array;
/** One character for each byte, as `btoa` takes them. */
export declare function byteString(bytes: Uint8Array): string;
