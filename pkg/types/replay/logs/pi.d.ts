import { type Fields } from "../../formats/shape.js";
/** pi has one spelling for all providers, which is nearest to Anthropic's. */
export declare function readPi(entries: Fields[]): Fields | undefined;
