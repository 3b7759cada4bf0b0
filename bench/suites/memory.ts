// What conversations and catalogs hold on to.
import type { ContextOptions } from "contextfold";
import { fresh, type Runtime } from "../harness/runtimes.ts";
import { figure, printTable, type Suite } from "../harness/suite.ts";
import { history, type Message, type Tool, tools } from "../operations/inputs.ts";

async function heapInNode(): Promise<number> {
  (await import("node:v8")).setFlagsFromString("--expose-gc");
  (await import("node:vm")).runInNewContext("gc")();
  return process.memoryUsage().heapUsed;
}

/** A Worker cannot see its own heap, so it asks its inspector. */
async function heapInWorkerd(): Promise<number> {
  const address = (globalThis as { inspector?: string }).inspector ?? "";
  const response = await fetch(address, { headers: { upgrade: "websocket" } });
  const socket = (response as unknown as { webSocket: WebSocket & { accept(): void } }).webSocket;
  socket.accept();
  // What the runtime's own objects hold, such as an abort listener, goes one collection after them.
  for (let pass = 0; pass < 3; pass++) await new Promise((resolve) => setTimeout(resolve, 10, globalThis.gc?.()));
  socket.send(JSON.stringify({ id: 1, method: "Runtime.getHeapUsage" }));
  const reply = await new Promise<string>((resolve) => socket.addEventListener("message", ({ data }) => resolve(data)));
  socket.close();
  return JSON.parse(reply).result.usedSize;
}

const HEAPS: { [Name in Runtime]?: () => Promise<number> } = { node: heapInNode, workerd: heapInWorkerd };

/** The package, with a way to see its memories, which it does not expose. */
async function instrumented(heap: () => Promise<number>) {
  const memories: WebAssembly.Memory[] = [];
  WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(module: WebAssembly.Module, imports?: WebAssembly.Imports) {
      super(module, imports);
      memories.push(this.exports.memory as WebAssembly.Memory);
    }
  };
  const megabytes = async () => {
    const wasm = memories.reduce((total, { buffer }) => total + buffer.byteLength, 0);
    return { wasm: wasm / 1e6, heap: (await heap()) / 1e6 };
  };
  return { ...(await import("contextfold")), megabytes };
}

type Job = {
  messages?: Message[];
  tools?: Tool[];
  count: number;
  contextWindow?: number;
  disposes?: boolean;
  isIdle?: boolean;
};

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
    if (!job.isIdle) await context.prepare({ messages });
    if (job.disposes) context.dispose();
    else live.push(context, messages);
  };
  await converse(
    { ...options, estimator: "exact" },
    job.disposes ? JSON.parse(json) : [{ role: "user", content: "Hello" }],
  );
  const before = await megabytes();
  const client = { listTools: () => ({ tools: job.tools }), callTool() {} };
  const catalog = job.tools && (await createCatalog({ mcp: [{ name: "server", client }] }));
  catalog?.search("Datei");
  for (let index = 0; index < job.count; index++) await converse({ ...options, catalog }, JSON.parse(json));
  return { before, after: await megabytes(), live: live.length };
}

const suite: Suite = async ({ runtimes }) => {
  const jobs: [string, Job][] = [
    [
      "10,000 contexts, each compacted and disposed",
      { messages: history(40), contextWindow: 4000, count: 10_000, disposes: true },
    ],
    ["100 live conversations of 100K tokens, with their histories", { messages: history(1000), count: 100 }],
    ["Those histories alone", { messages: history(1000), count: 100, isIdle: true }],
    ["10 compacted histories of 1,000 messages", { messages: history(1000), contextWindow: 32_000, count: 10 }],
    ["10 compacted histories of 10,000 messages", { messages: history(10_000), contextWindow: 32_000, count: 10 }],
    ["A catalog of 1,000 tools", { tools: tools(1000), count: 1 }],
    ["A catalog of 10,000 tools", { tools: tools(10_000), count: 1 }],
  ];
  for (const runtime of runtimes.filter((name) => name in HEAPS)) {
    const rows = [];
    for (const [name, job] of jobs) {
      const { before, after } = await (
        await fresh(runtime, `await (${instrumented})(${HEAPS[runtime]})`, probe, job)
      )();
      rows.push([name, ...[after.wasm - before.wasm, after.heap - before.heap, after.wasm + after.heap].map(figure)]);
    }
    printTable(`Memory (${runtime})`, ["Megabytes", "Wasm added", "Heap added", "Both in all"], rows);
  }
};

export default suite;
