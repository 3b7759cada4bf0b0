// Hostile sizes, each tried in a process with a cap on its memory and time.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

const PAGES_PER_MEGABYTE = 16;

/** Runs `attempts` in a capped process. Each is a function that gets the package and a context. */
function outcomes(attempts, wasmMegabytes = 128) {
  const program = `
    import * as contextfold from "contextfold";
    const options = { format: "anthropic", models: [{ id: "m", contextWindow: 32000 }] };
    const nested = (depth, wrap = (inner) => [inner]) => Array.from({ length: depth }).reduce(wrap, {});
    const hello = { messages: [{ role: "user", content: "Hello" }] };
    for (const attempt of [${attempts.join(",")}]) {
      const context = await contextfold.createContext(options);
      const tools = { ...contextfold, context, options, nested, hello };
      console.log(await (async () => attempt(tools))().then(() => "ok", (error) => error.code ?? error.stack));
    }`;
  const caps = ["--max-old-space-size=1024", `--wasm-max-mem-pages=${wasmMegabytes * PAGES_PER_MEGABYTE}`];
  const output = execFileSync(process.execPath, [...caps, "--input-type=module", "--eval", program], {
    encoding: "utf8",
    timeout: 120_000,
  });
  return output.trim().split("\n");
}

function check(cases, wasmMegabytes) {
  assert.deepEqual(
    outcomes(
      cases.map(([, attempt]) => attempt),
      wasmMegabytes,
    ),
    cases.map(([expected]) => expected),
  );
}

test("a body, pin or state past its limit is refused", () => {
  check([
    ["limit_exceeded", ({ context, hello }) => context.prepare({ messages: Array(1_000_001).fill(hello.messages[0]) })],
    [
      "invalid_body",
      ({ context, nested }) => context.prepare({ messages: [{ role: "user", content: nested(100_000) }] }),
    ],
    [
      "invalid_body",
      ({ context, nested, hello }) =>
        context.prepare({ ...hello, tools: [{ name: "t", input_schema: nested(100_000) }] }),
    ],
    [
      "limit_exceeded",
      ({ context, hello }) => context.prepare({ ...hello, tools: [{ name: "x".repeat(9e6), input_schema: {} }] }),
    ],
    ["limit_exceeded", ({ context }) => context.pin("x".repeat(9e6))],
    [
      "limit_exceeded",
      ({ createContext, options }) => createContext({ ...options, state: { version: 1, fold: "x".repeat(7e7) } }),
    ],
    [
      "invalid_state",
      ({ createContext, options, nested }) => createContext({ ...options, state: { version: 1, fold: nested(1000) } }),
    ],
    [
      "invalid_state",
      ({ createContext, options, nested }) =>
        createContext({ ...options, state: { version: 1, fold: nested(100_000) } }),
    ],
  ]);
});

test("a catalog's resources past their limits are refused", () => {
  check([
    [
      "invalid_resource",
      ({ createCatalog, nested }) =>
        createCatalog({ tools: [{ name: "t", execute() {}, inputSchema: nested(1000, (items) => ({ items })) }] }),
    ],
    [
      "invalid_resource",
      ({ createCatalog }) => createCatalog({ connectors: [{ name: "deep", openapi: `a: ${"[".repeat(100_000)}` }] }),
    ],
    [
      "invalid_resource",
      ({ createCatalog }) =>
        createCatalog({
          connectors: [{ name: "wide", openapi: `a: &a ${"x".repeat(1e6)}\nb: [${Array(5000).fill("*a")}]` }],
        }),
    ],
    [
      "invalid_resource",
      ({ createCatalog }) => {
        const levels = Array.from({ length: 30 }, (_, n) => `l${n + 1}: &l${n + 1} [${Array(9).fill(`*l${n}`)}]`);
        return createCatalog({
          connectors: [{ name: "laughs", openapi: ["openapi: 3.0.0", "l0: &l0 ha", ...levels].join("\n") }],
        });
      },
    ],
  ]);
});

test("a tool result larger than all of wasm memory is archived and searched", () => {
  const archive = async ({ context, hello }) => {
    const content = `${"one line of a very long log\n".repeat(1_500_000)}needle`;
    const call = { role: "assistant", content: [{ type: "tool_use", id: "a", name: "read", input: {} }] };
    await context.prepare({
      messages: [
        ...hello.messages,
        call,
        { role: "user", content: [{ type: "tool_result", tool_use_id: "a", content }] },
      ],
    });
    const { text } = await context.callTool({ name: "restore_tool_result", input: { query: "needle" } });
    if (!text.includes("log\\nneedle")) throw new Error(text);
  };
  check([["ok", archive]], 16);
});

test("after a trap, the caller has a typed error and new contexts work", () => {
  const exhaustMemory = ({ context }) => {
    for (let pin = 0; pin < 10; pin++) context.pin(String(pin).repeat(7e6));
  };
  const needsFreshMemory = ({ context }) => context.pin("x".repeat(7e6));
  check(
    [
      ["internal", exhaustMemory],
      ["ok", ({ context, hello }) => context.prepare(hello)],
      ["ok", needsFreshMemory],
    ],
    32,
  );
});
