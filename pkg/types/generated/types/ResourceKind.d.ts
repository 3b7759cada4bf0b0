/**
 * The kinds of resource.
 */
export type ResourceKind = "tool" | "knowledge" | "connector" | "database" | "mcp" | "skill" | "agent";
