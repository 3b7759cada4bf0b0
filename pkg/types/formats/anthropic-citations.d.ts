import { type Fields } from "./shape.js";
/** A web page is cited by its URL instead. */
export declare const citesByNumber: ({ citations }: Fields) => boolean;
export declare function withoutLostCitations(shown: unknown[], history: unknown[]): unknown[];
