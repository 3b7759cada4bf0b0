/**
 * What one tool's calls and results cost.
 */
export type ToolCost = {
    name: string;
    calls: number;
    tokens: number;
};
