// `inspect` for a tool list or an OpenAPI document: what it costs eagerly, and behind a meta-tool.
import { createCatalog } from "../catalog/catalog.js";
import type { DisclosureOptions } from "../catalog/options.js";
import type { CatalogOptions } from "../catalog/resources.js";
import { loadCounter } from "../counter.js";
import { EAGER, surfaceCost } from "../replay/tools.js";
import { number, table } from "./table.js";

const LISTED_TOOLS = 12;

export async function inspectToolsCommand(source: CatalogOptions, json: boolean): Promise<number> {
  const [catalog, { count }] = await Promise.all([createCatalog(source), loadCounter("o200k_base")]);
  const open = (options: DisclosureOptions) => catalog.view({ env: {}, ...options });
  const eager = await open(EAGER).prepare();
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
    eager: await surfaceCost(eager),
    progressive: await surfaceCost(await view.prepare()),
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
