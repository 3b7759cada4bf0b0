/**
 * One way of making a request smaller.
 */
export type Tier = "summary" | "stubs" | "images" | "local" | "prune";
