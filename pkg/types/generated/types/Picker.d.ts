/**
 * Who chose to load a tool.
 */
export type Picker = "model" | "search" | "request";
