import assert from "node:assert/strict";
import { createCatalog } from "contextfold";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { listData, readData } from "../../support/data.js";

export { EAGER } from "contextfold/replay";

export const tokens = (value) =>
  countTokens(typeof value === "string" ? value : JSON.stringify(value), { disallowedSpecial: new Set() });

/** A view of a catalog, with short ways to call it as a model would. */
export async function agent(resources, options = {}) {
  const catalog = resources.search ? resources : await createCatalog(resources);
  const events = [];
  const view = catalog.view({ env: {}, onEvent: (event) => events.push(event), ...options });
  const call = (name, input, options) => view.callTool({ name, input }, options);
  const expecting = (isError) => async (name, input) => {
    const result = await call(name, input);
    assert.equal(result.isError, isError, `${JSON.stringify(input)?.slice(0, 300)}: ${result.text}`);
    return result.text;
  };
  const names = async (request) => (await view.prepare(request)).tools.map((tool) => tool.name);
  return { catalog, view, events, call, names, ok: expecting(false), fails: expecting(true) };
}

/** An MCP client that serves a fixed list, and answers a call with what it was asked. */
export const listing = (tools, answer = (call) => ({ content: [{ type: "text", text: JSON.stringify(call) }] })) => ({
  listTools: async () => ({ tools }),
  callTool: async (call) => answer(call),
});

/** Executes the action `act` against a `fetch` that answers with `respond`, and returns both sides. */
export async function exchange(connector, parameters, respond = () => "") {
  let sent;
  const fetch = async (url, init) => {
    sent = { url, ...init };
    return new Response(respond(url));
  };
  const model = await agent({ connectors: [{ name: "api", baseUrl: "https://api.test", fetch, ...connector }] });
  const reply = await model.ok("connector", { subcommand: "execute", connector: "api", action: "act", parameters });
  return { ...sent, reply };
}

export const echo = (name, description = "", more = {}) => ({ name, description, execute: (input) => input, ...more });

/** The captured tool lists of real servers. */
export const capturedServers = () =>
  listData("mcp", ".json")
    .map((file) => JSON.parse(readData(file)))
    .map(({ server, description, tools }) => ({ name: server, description, tools, client: listing(tools) }));
