import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { launch } from "../support/browser.js";
import { loopback } from "../support/loopback.js";
import { isSound } from "./scenario.js";

const BUDGET = 400_000;
const skip = !existsSync("pkg/stamp") && "pkg/ is not a full build";

test("a page that compacts and uses MCP downloads at most 400 KB, and the rest on first use", { skip }, async (t) => {
  const origin = await loopback(t, ({ url }, response) => {
    if (!url.endsWith(".js")) return response.end("<!doctype html>");
    response.writeHead(200, { "content-type": "text/javascript", "content-encoding": "gzip" });
    response.end(gzipSync(readFileSync(`.${url}`)));
  });
  const page = await (await launch(t)).newPage();
  await page.goto(origin);
  await page.evaluate(async () => {
    globalThis.contextfold = await import("/pkg/index.js");
    globalThis.scenario = await import("/tests/runtimes/scenario.js");
  });
  /** What Chromium has received of the package since the last call. */
  async function downloaded(part) {
    const files = await page.evaluate(() => {
      const entries = performance.getEntriesByType("resource").filter(({ name }) => name.includes("/pkg/"));
      performance.clearResourceTimings();
      return entries.map(({ encodedBodySize }) => encodedBodySize);
    });
    const bytes = files.reduce((sum, size) => sum + size, 0);
    t.diagnostic(`${part}: ${bytes} bytes in ${files.length} files`);
    assert.ok(bytes > 0, `${part} was loaded before it was needed`);
    return bytes;
  }
  const javascript = await downloaded("the JavaScript API");

  const { report, echo } = await page.evaluate(async () => {
    const { createCatalog, createContext, loadCore } = contextfold;
    const client = {
      listTools: () => ({ tools: [{ name: "echo", inputSchema: { type: "object" } }] }),
      callTool: () => ({ content: [{ type: "text", text: "scripted" }] }),
    };
    const catalog = await createCatalog({ mcp: [{ name: "demo", client }] });
    const input = { subcommand: "call", server: "demo", tool: "echo", parameters: {} };
    const context = await createContext({ format: "openai-chat", models: [{ id: "gpt-4o" }], catalog });
    await context.prepare({ messages: [{ role: "user", content: "Call the echo tool." }] });
    const loadCounter = async () => ({ count: (await loadCore()).estimateTokens });
    return {
      echo: (await catalog.view({ mcp_tool_mode: "progressive" }).callTool({ name: "mcp", input })).text,
      report: await scenario.compactAndRestore({
        // By default, a vocabulary is first needed to confirm that a request has reached the threshold.
        createContext: (options) => createContext({ ...options, counter: false }),
        loadCounter,
      }),
    };
  });
  assert.ok(isSound(report), JSON.stringify(report));
  assert.equal(echo, "scripted");
  const total = javascript + (await downloaded("core"));
  assert.ok(total <= BUDGET, `${total} bytes`);

  for (const [part, use] of Object.entries({
    importers: () => contextfold.createCatalog({ skills: ["---\nname: s\ndescription: d\n---\nText"] }),
    sql: () => scenario.checkSql(contextfold),
    o200k_base: () => contextfold.loadCounter("o200k_base"),
    cl100k_base: () => contextfold.loadCounter("cl100k_base"),
  })) {
    await page.evaluate(use);
    await downloaded(part);
  }
});
