// What a catalog costs in tokens, eagerly and progressively, and how long it takes to build and use.
import { type CatalogOptions, createCatalog, loadCounter, type ViewOptions } from "contextfold";
import { EAGER, surfaceCost } from "contextfold/replay";
import { capturedServers, cpuTime, dataFiles, hasData } from "../harness/catalogs.ts";
import { figure, inRounds, median, percent, printTable, type Suite } from "../harness/suite.ts";

const { count } = await loadCounter("o200k_base");

async function cost(options: CatalogOptions, settings: ViewOptions): Promise<number> {
  const view = (await createCatalog(options)).view({ env: {}, ...settings });
  return surfaceCost(await view.prepare("Create a branch and open a pull request"));
}

/** The tokens of the first page of `discover`, for every tool or action. */
async function discoveries(options: CatalogOptions): Promise<number[]> {
  const catalog = await createCatalog(options);
  const [view, sizes] = [catalog.view({ env: {} }), [] as number[]];
  for (const { kind, name, members } of catalog.status()) {
    for (const member of members) {
      const input = { subcommand: "discover", server: name, connector: name, tool: member, action: member };
      sizes.push(count((await view.callTool({ name: kind, input })).text));
    }
  }
  return sizes;
}

async function buildTime(options: CatalogOptions): Promise<number> {
  const start = cpuTime();
  (await createCatalog(options)).dispose();
  return cpuTime() - start;
}

const suite: Suite = async ({ rounds }) => {
  if (!hasData("disclosure")) return;
  const mcp = capturedServers();
  const github = mcp.find((server) => server.name === "github")?.tools ?? [];
  const catalogs: [string, CatalogOptions][] = [
    [`${mcp.length} MCP servers`, { mcp }],
    ["10 skills", { skills: dataFiles("skills", "SKILL.md").map(({ text }) => text) }],
    ["30 built-in tools, with selection", { tools: github.slice(0, 30).map((tool) => ({ ...tool, execute() {} })) }],
    ...dataFiles("openapi", "").map(({ name, text }): [string, CatalogOptions] => [
      name,
      { connectors: [{ name: "api", openapi: text }] },
    ]),
  ];
  const rows = [];
  for (const [name, options] of catalogs) {
    const [eager, progressive, sizes] = [
      await cost(options, EAGER),
      await cost(options, {}),
      await discoveries(options),
    ];
    const [times = []] = await inRounds(rounds, [() => buildTime(options)]);
    const discover = sizes.length > 0 ? [sizes.length, median(sizes), Math.max(...sizes)] : ["", "", ""];
    rows.push(
      [name, eager, progressive, percent(1 - progressive / eager), ...discover, figure(median(times))].map(String),
    );
  }
  const head = [
    "Catalog",
    "Eager",
    "Progressive",
    "Saved",
    "Tools",
    "Discover, median",
    "Discover, largest",
    "Build, ms",
  ];
  printTable("Tokens in each request, and to discover one tool", head, rows);
};

export default suite;
