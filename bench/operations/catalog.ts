import type { CatalogOptions } from "contextfold";
import type { Tool } from "./inputs.ts";
import type { Subject } from "./stopwatch.ts";

/** Every host callback answers at once, so the figures are the package's own. */
export async function catalog({ contextfold: { createCatalog, createContext }, time }: Subject, tools: Tool[]) {
  const operation = ({ name, description, inputSchema }: Tool) => [
    `/${name}`,
    {
      post: {
        operationId: name,
        description,
        requestBody: { content: { "application/json": { schema: inputSchema } } },
      },
    },
  ];
  const openapi = JSON.stringify({
    openapi: "3.1.0",
    servers: [{ url: "http://127.0.0.1" }],
    paths: Object.fromEntries(tools.map(operation)),
  });
  const rows = Array.from({ length: 50 }, (_, id) => ({ id, name: `Row ${id}` }));
  const few = tools.slice(0, tools.length / 10);
  const mcp = [
    {
      name: "server",
      client: { listTools: () => ({ tools }), callTool: () => ({ content: [{ type: "text", text: "ok" }] }) },
    },
  ];
  const connectors = [{ name: "api", openapi, fetch: async () => new Response("{}") }];
  const build = async (options: CatalogOptions) => (await createCatalog(options)).dispose();

  const all = await createCatalog({
    mcp,
    connectors,
    tools: few.map((tool) => ({ ...tool, execute: () => "ok" })),
    skills: few.map(({ name, description }) => ({
      name: name.replace("_", "-"),
      description,
      content: description.repeat(50),
    })),
    databases: [{ name: "db", dialect: "sqlite", query: (sql) => (sql.includes("orders") ? rows : []) }],
  });
  const open = () =>
    createContext({ format: "anthropic", models: [{ id: "claude-sonnet-4-5" }], catalog: all, env: {} });
  const body = { max_tokens: 1000, messages: [{ role: "user", content: "Die Datei wurde nicht gefunden" }] };
  const context = await open();
  await context.prepare(body);
  const call = (name: string, input: object) => async () => {
    const { isError, text } = await context.callTool({ name, input });
    if (isError) throw new Error(text);
  };
  const parameters = { id: "a", limit: 3 };
  return {
    "`createCatalog`, MCP tools": await time(() => build({ mcp })),
    "`createCatalog`, OpenAPI operations": await time(() => build({ connectors })),
    "New context and first `prepare`, with selection": await time(async () => {
      const fresh = await open();
      await fresh.prepare(body);
      fresh.dispose();
    }),
    "`prepare` with a catalog": await time(() => context.prepare(body)),
    "`catalog.search`": await time(() => all.search("Datei nicht gefunden", 6)),
    "`mcp` search": await time(call("mcp", { subcommand: "search", query: "Datei nicht gefunden" })),
    "`mcp` discover": await time(call("mcp", { subcommand: "discover", server: "server", tool: "tool_50" })),
    "`mcp` call": await time(call("mcp", { subcommand: "call", server: "server", tool: "tool_50", parameters })),
    "`connector` execute": await time(
      call("connector", {
        subcommand: "execute",
        connector: "api",
        action: "tool_50",
        parameters: { body: parameters },
      }),
    ),
    "`database` query": await time(
      call("database", { subcommand: "query", database: "db", sql: "SELECT id, name FROM orders WHERE id > 3" }),
    ),
    "`read_skill`": await time(call("read_skill", { name: "tool-5" })),
    "`request_tools`": await time(call("request_tools", { tool_names: ["tool_5"] })),
  };
}
