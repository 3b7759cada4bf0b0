// `inspect` for a tool list or an OpenAPI document: what it costs eagerly, and behind a meta-tool.
import { createCatalog } from "../catalog/catalog.js";
import type { CatalogOptions } from "../catalog/resources.js";
import type { DisclosureOptions } from "../catalog/view.js";
import { loadCounter } from "../counter.js";
import { formats } from "../formats/index.js";
import { type Fields, isFields } from "../formats/shape.js";
import { number, table } from "./table.js";

const LISTED_TOOLS = 12;
const CONVERSATION_FIELDS = ["messages", "input", "contents", "prompt"];

/** A catalog of what `text` holds, or nothing if that is neither a tool list nor an OpenAPI document. */
export function readToolSource(text: string): CatalogOptions | undefined {
  let saved: unknown;
  try {
    saved = JSON.parse(text.trim());
  } catch {
    // YAML, or broken JSON on which the importer has more to say.
    return /^\ufeff?[\s{]*["']?(openapi|swagger)["']?\s*:/m.test(text) ? connector(text) : undefined;
  }
  if (isFields(saved) && ("openapi" in saved || "swagger" in saved)) return connector(text);
  const holder = isFields(saved) ? (isFields(saved.result) ? saved.result : saved) : { tools: saved };
  if (!Array.isArray(holder.tools) || CONVERSATION_FIELDS.some((field) => field in holder)) return undefined;
  const tools = holder.tools.filter(isFields).map(readTool);
  if (tools.length === 0 || !tools.every((tool) => typeof tool.name === "string" && !tool.role && !tool.call_id))
    return undefined;
  const client = { listTools: () => ({ tools }), callTool: () => ({}) };
  const [name, description] = [holder.server ?? holder.name ?? "tools", holder.description ?? ""];
  return { mcp: [{ name: String(name), description: String(description), client }] };
}

const connector = (openapi: string): CatalogOptions => ({ connectors: [{ name: "api", openapi }] });

/** MCP's own spelling, or a provider's. */
function readTool(tool: Fields): Fields {
  if ("inputSchema" in tool) return tool;
  const known = formats["openai-chat"].readTool(tool) ?? { ...tool, inputSchema: tool.input_schema ?? tool.parameters };
  return { ...known };
}

export async function inspectToolsCommand(source: CatalogOptions, json: boolean): Promise<number> {
  const [catalog, { count }] = await Promise.all([createCatalog(source), loadCounter("o200k_base")]);
  const open = (options: DisclosureOptions) => catalog.view({ env: {}, ...options });
  const all = { react_tool_selection_threshold: Number.MAX_SAFE_INTEGER };
  const eager = await open({ mcp_tool_mode: "legacy", connector_tool_mode: "legacy", ...all }).prepare();
  const view = open({});
  const { kind = "", name: resource, members = [] } = catalog.status()[0] ?? {};
  const tools = [];
  for (const [index, name] of members.entries()) {
    const subject = kind === "mcp" ? { server: resource, tool: name } : { connector: resource, action: name };
    const { text } = await view.callTool({ name: kind, input: { subcommand: "discover", ...subject } });
    tools.push({ name, eager: count(JSON.stringify(eager.tools[index])), discover: count(text) });
  }
  const report = {
    kind: kind === "mcp" ? "tools" : "openapi",
    eager: count(JSON.stringify(eager.tools)),
    progressive: count(JSON.stringify((await view.prepare()).tools)),
    medianDiscover: tools.map((tool) => tool.discover).sort((a, b) => a - b)[tools.length >> 1] ?? 0,
    tools,
  };
  if (json) {
    console.log(JSON.stringify(report, null, 2));
    return 0;
  }
  const noun = kind === "mcp" ? "Tool" : "Action";
  const saving = Math.floor(1000 * (1 - report.progressive / report.eager)) / 10;
  const largest = tools.toSorted((a, b) => b.eager - a.eager).slice(0, LISTED_TOOLS);
  const sections = [
    `${number(tools.length)} ${noun.toLowerCase()}${tools.length === 1 ? "" : "s"}, in o200k_base tokens`,
    table([
      ["Mode", "In every request", "To discover one (median)"],
      ["Eager", report.eager, 0],
      ["Progressive", report.progressive, report.medianDiscover],
    ]),
    saving > 0
      ? `Progressive disclosure saves ${saving}% of each request's tool tokens.`
      : "So few tools are cheaper sent eagerly.",
    table([
      [`${noun}, largest first`, "Eager", "To discover"],
      ...largest.map((tool) => [tool.name, tool.eager, tool.discover]),
    ]),
  ];
  console.log(sections.join("\n\n"));
  return 0;
}
