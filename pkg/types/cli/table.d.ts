import type { Explanation } from "../generated/types/Explanation.js";
export declare const number: (value: number) => string;
/** Text from a file must not be able to steer the terminal. */
export declare const printable: (text: string) => string;
/** The window, and a warning where it is only a guess. */
export declare const windowOf: ({ contextWindow, windowSource }: Explanation) => string;
/** Lays out rows under a heading row. Columns of numbers are aligned right. */
export declare function table(rows: (string | number)[][]): string;
