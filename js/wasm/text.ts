import { invalid } from "../error.js";

/** The exports through which a module takes text. */
export interface Inbox {
  memory: WebAssembly.Memory;
  inboxAddress(): number;
  inboxCapacity(): number;
}

/** Below this length, a loop copies ASCII sooner than a call to the encoder returns. */
const SHORT = 24;
const encoder = new TextEncoder();

/**
 * Makes a function that passes a text of any length through the module's inbox, in chunks of
 * UTF-8 that end on a character. It adds up what `take` returns for each chunk.
 */
export function overText(module: Inbox, take: (length: number, last: boolean) => number): (text: string) => number {
  const capacity = module.inboxCapacity();
  let inbox = new Uint8Array(0);
  return (text) => {
    if (typeof text !== "string") throw invalid("invalid_option", "text", `expected a string, not ${typeof text}`);
    let total = 0;
    for (let rest = text; ; ) {
      // A view empties when the memory grows.
      if (inbox.length === 0) {
        const address = module.inboxAddress() >>> 0;
        inbox = new Uint8Array(module.memory.buffer, address, capacity);
      }
      if (rest.length < SHORT && copyAscii(rest, inbox)) return total + take(rest.length, true);
      // Some encoders read all that they are given, however little of it fits.
      const { read, written } = encoder.encodeInto(rest.length > capacity ? rest.slice(0, capacity + 1) : rest, inbox);
      total += take(written, read === rest.length);
      if (read === rest.length) return total;
      rest = rest.slice(read);
    }
  };
}

function copyAscii(text: string, target: Uint8Array): boolean {
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code > 0x7f) return false;
    target[index] = code;
  }
  return true;
}

/** Texts as the core's replies take them: UTF-8, with 0xFF after each. */
export function pack(texts: string[]): Uint8Array {
  const bytes = new Uint8Array(texts.reduce((total, text) => total + 3 * text.length + 1, 0));
  let end = 0;
  for (const text of texts) {
    end += encoder.encodeInto(text, bytes.subarray(end)).written;
    bytes[end++] = 0xff;
  }
  return bytes.subarray(0, end);
}

/** For a long argument, which the generated glue would copy a character at a time. */
export const utf8 = (text: string): Uint8Array => encoder.encode(text);
