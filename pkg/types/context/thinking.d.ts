import type { Format } from "../formats/format.js";
import { type Fields } from "../formats/shape.js";
export declare function thinkingBudgetOf({ thinkingBudgets }: Format, body: Fields): number | undefined;
