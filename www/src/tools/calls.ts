// Calls for the user to start from.
import type { ResourceStatus, ToolCall } from "contextfold";
import type { CountedSurface } from "./worker.ts";

/** The call by which a model learns about a resource, or about one of its members. */
export function discovery(kind: ResourceStatus["kind"], resource: string, member?: string): ToolCall {
  const subcommand = "discover";
  if (kind === "mcp") return { name: kind, input: { subcommand, server: resource, tool: member } };
  if (kind === "connector") return { name: kind, input: { subcommand, connector: resource, action: member } };
  if (kind === "database") return { name: kind, input: { subcommand, database: resource, table: member } };
  return { name: "read_skill", input: { name: resource } };
}

/** One or two for each kind of resource whose meta-tool the model has. */
export function examples(
  resources: ResourceStatus[],
  { metaTools }: CountedSurface,
): [label: string, call: ToolCall][] {
  const firsts = resources.filter(({ kind }, at) => resources.findIndex((each) => each.kind === kind) === at);
  const all = firsts.flatMap(({ kind, name, members: [member = ""] }): [string, ToolCall][] => {
    if (kind === "skill") return [["Read a skill", discovery(kind, name)]];
    if (kind !== "database")
      return [[`Discover ${kind === "mcp" ? "a tool" : "an action"}`, discovery(kind, name, member)]];
    const sql = `select * from \`${member.replaceAll("`", "``")}\` limit 5`;
    return [
      ["List tables", { name: kind, input: { subcommand: "list_tables", database: name } }],
      ["Run a query", { name: kind, input: { subcommand: "query", database: name, sql } }],
    ];
  });
  return all.filter(([, call]) => metaTools.includes(call.name));
}

/** A tool's required arguments, each with its first allowed value or a blank. */
export function blankInput({ inputSchema }: CountedSurface["tools"][number]): object {
  const { required = [], properties } = inputSchema as {
    required?: string[];
    properties?: Record<string, { enum?: unknown[] }>;
  };
  return Object.fromEntries(required.map((name) => [name, properties?.[name]?.enum?.[0] ?? ""]));
}
