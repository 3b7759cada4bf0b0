// Reads saved tool definitions, and measures what a catalog adds to each request.
import type { Catalog } from "../catalog/catalog.js";
import type { DisclosureOptions } from "../catalog/options.js";
import type { CatalogOptions } from "../catalog/resources.js";
import type { Surface } from "../catalog/view.js";
import { loadCounter } from "../counter.js";
import { formats } from "../formats/index.js";
import { type Fields, isFields } from "../formats/shape.js";
import { conversationField } from "./recording.js";

/** Sends every definition and every skill in full. */
export const EAGER = {
  skill_tool_mode: "inline",
  connector_tool_mode: "legacy",
  database_tool_mode: "legacy",
  mcp_tool_mode: "legacy",
  react_tool_selection_threshold: Number.MAX_SAFE_INTEGER,
} as const satisfies DisclosureOptions;

/**
 * A catalog of what `text` holds, or nothing if that is neither a tool list nor an OpenAPI document.
 * `name` is for a source that does not name itself.
 */
export function readToolSource(text: string, name?: string): CatalogOptions | undefined {
  const connector = { connectors: [{ name: name ?? "api", openapi: text }] };
  let saved: unknown;
  try {
    saved = JSON.parse(text.trim());
  } catch {
    // YAML, or broken JSON on which the importer has more to say.
    return /^\ufeff?[\s{]*["']?(openapi|swagger)["']?\s*:/m.test(text) ? connector : undefined;
  }
  if (isFields(saved) && ("openapi" in saved || "swagger" in saved)) return connector;
  const holder = isFields(saved) ? (isFields(saved.result) ? saved.result : saved) : { tools: saved };
  if (!Array.isArray(holder.tools) || conversationField(holder)) return undefined;
  const tools = holder.tools.filter(isFields).flatMap(declarationsOf).map(readTool);
  // Some messages have a name too.
  const isTool = ({ name, role, call_id }: Fields): boolean => typeof name === "string" && !role && !call_id;
  if (tools.length === 0 || !tools.every(isTool)) return undefined;
  const client = { listTools: () => ({ tools }), callTool: () => ({}) };
  const [server, description] = [holder.server ?? holder.name ?? name ?? "tools", holder.description ?? ""];
  return { mcp: [{ name: String(server), description: String(description), client }] };
}

/** Gemini groups its tools. */
const declarationsOf = (tool: Fields): Fields[] =>
  [tool.functionDeclarations ?? tool.function_declarations ?? tool].flat().filter(isFields);

/** MCP's own spelling, or a provider's. */
function readTool(tool: Fields): Fields {
  if ("inputSchema" in tool) return tool;
  const inputSchema = tool.input_schema ?? tool.parametersJsonSchema ?? tool.parameters;
  return { ...(formats["openai-chat"].readTool(tool) ?? { ...tool, inputSchema }) };
}

/** The `o200k_base` tokens of a surface's system text, and of its definitions as JSON. */
export async function surfaceCost({ system, tools }: Surface): Promise<number> {
  const { count } = await loadCounter("o200k_base");
  return count(system) + (tools.length > 0 ? count(JSON.stringify(tools)) : 0);
}

/** What a catalog adds to every request, sent eagerly and by default. */
export async function catalogCost(catalog: Catalog): Promise<{ eager: number; progressive: number }> {
  const measure = async (options: DisclosureOptions): Promise<number> => {
    const view = catalog.view({ env: {}, ...options });
    return surfaceCost(await view.prepare().finally(view.dispose));
  };
  return { eager: await measure(EAGER), progressive: await measure({}) };
}
