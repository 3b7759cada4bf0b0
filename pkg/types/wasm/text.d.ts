/** The exports through which a module takes text. */
export interface Inbox {
    memory: WebAssembly.Memory;
    inboxAddress(): number;
    inboxCapacity(): number;
}
/**
 * Makes a function that passes a text of any length through the module's inbox, in chunks of
 * UTF-8 that end on a character. It adds up what `take` returns for each chunk.
 */
export declare function overText(module: Inbox, take: (length: number, last: boolean) => number): (text: string) => number;
/** Texts as the core's replies take them: UTF-8, with 0xFF after each. */
export declare function pack(texts: string[]): Uint8Array;
/** For a long argument, which the generated glue would copy a character at a time. */
export declare const utf8: (text: string) => Uint8Array;
