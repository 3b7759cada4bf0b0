// What conversations and catalogs hold on to.
import type { ContextOptions } from "contextfold";
import { fresh } from "../harness/runtimes.ts";
import { figure, printTable, type Suite } from "../harness/suite.ts";
import { history, type Message, type Tool, tools } from "../operations/inputs.ts";

/** The package, with a way to see its memories, which it does not expose. */
async function instrumented() {
  const memories: WebAssembly.Memory[] = [];
  WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(module: WebAssembly.Module, imports?: WebAssembly.Imports) {
      super(module, imports);
      memories.push(this.exports.memory as WebAssembly.Memory);
    }
  };
  (await import("node:v8")).setFlagsFromString("--expose-gc");
  const collect = (await import("node:vm")).runInNewContext("gc");
  const megabytes = () => {
    collect();
    const wasm = memories.reduce((total, { buffer }) => total + buffer.byteLength, 0);
    return { wasm: wasm / 1e6, heap: process.memoryUsage().heapUsed / 1e6 };
  };
  return { ...(await import("contextfold")), megabytes };
}

type Job = { messages?: Message[]; tools?: Tool[]; count: number; contextWindow?: number; disposes?: boolean };

async function probe({ createContext, createCatalog, megabytes }: Awaited<ReturnType<typeof instrumented>>, job: Job) {
  const [json, live] = [JSON.stringify(job.messages ?? [{ role: "user", content: "Hello" }]), [] as unknown[]];
  const forgetful = { get: () => "", set() {} };
  const options: ContextOptions = {
    format: "anthropic",
    models: [{ id: "gpt-4.1", contextWindow: job.contextWindow }],
    store: forgetful,
  };
  const converse = async (settings: ContextOptions, messages: unknown[]) => {
    const context = await createContext(settings);
    await context.prepare({ messages });
    if (job.disposes) context.dispose();
    else live.push(context, messages);
  };
  await converse(
    { ...options, estimator: "exact" },
    job.disposes ? JSON.parse(json) : [{ role: "user", content: "Hello" }],
  );
  const before = megabytes();
  const client = { listTools: () => ({ tools: job.tools }), callTool() {} };
  const catalog = job.tools && (await createCatalog({ mcp: [{ name: "server", client }] }));
  catalog?.search("Datei");
  for (let index = 0; index < job.count; index++) await converse({ ...options, catalog }, JSON.parse(json));
  return { before, after: megabytes(), live: live.length };
}

const suite: Suite = async () => {
  const jobs: [string, Job][] = [
    [
      "10,000 contexts, each compacted and disposed",
      { messages: history(40), contextWindow: 4000, count: 10_000, disposes: true },
    ],
    ["100 live conversations of 100K tokens, with their histories", { messages: history(1000), count: 100 }],
    ["10 compacted histories of 1,000 messages", { messages: history(1000), contextWindow: 32_000, count: 10 }],
    ["10 compacted histories of 10,000 messages", { messages: history(10_000), contextWindow: 32_000, count: 10 }],
    ["A catalog of 1,000 tools", { tools: tools(1000), count: 1 }],
    ["A catalog of 10,000 tools", { tools: tools(10_000), count: 1 }],
  ];
  const rows = [];
  for (const [name, job] of jobs) {
    const { before, after } = await (await fresh("node", `await (${instrumented})()`, probe, job))();
    rows.push([name, ...[after.wasm - before.wasm, after.heap - before.heap, after.wasm + after.heap].map(figure)]);
  }
  printTable("Memory (node)", ["Megabytes", "Wasm added", "Heap added", "Both in all"], rows);
};

export default suite;
