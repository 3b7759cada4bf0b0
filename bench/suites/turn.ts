// What every turn pays: beside LangChain's check of the same history, and beside parsing it.
import type { ContextOptions } from "contextfold";
import { fresh } from "../harness/runtimes.ts";
import { figure, inRounds, median, medianRatio, printTable, type Suite } from "../harness/suite.ts";
import { history, type Message } from "../operations/inputs.ts";
import { type Subject, subject } from "../operations/stopwatch.ts";

type Peers = Subject & { langchain: typeof import("langchain") };

async function probe({ contextfold: { createContext }, langchain, time }: Peers, messages: Message[]) {
  const options: ContextOptions = {
    format: "anthropic",
    models: [{ id: "gpt-4.1" }],
    compaction: { cap: 1e6 },
    store: new Map(),
  };
  const body = (list: unknown[]) => ({ max_tokens: 1000, tools: [{ name: "read", input_schema: {} }], messages: list });
  const context = await createContext(options);
  let turn = 0;
  const added = () => [
    { role: "assistant", content: `Step ${++turn}` },
    { role: "user", content: `Go on ${turn}` },
  ];
  const warm = await time(
    (list: unknown[]) => context.prepare(body(list)),
    () => [...messages, ...added()],
  );

  const { AIMessage, HumanMessage, ToolMessage, summarizationMiddleware } = langchain;
  const theirs = messages.map(({ content: [block] }) => {
    const { type, id, name, input, text, content, tool_use_id } = block as unknown as Record<string, never>;
    if (type === "text") return new HumanMessage(String(text));
    if (type === "tool_result") return new ToolMessage({ content: String(content), tool_call_id: String(tool_use_id) });
    return new AIMessage({ content: "", tool_calls: [{ id, name: String(name), args: input ?? {} }] });
  });
  const check = summarizationMiddleware({ model: {} as never, trigger: { tokens: 1e6 } }).beforeModel as unknown as (
    state: object,
    runtime: object,
  ) => unknown;
  const peer = await time(
    (list: unknown[]) => check({ messages: list }, { context: {} }),
    () => [...theirs, new AIMessage(`Step ${++turn}`), new HumanMessage("Go on")],
  );

  await context.prepare(body(messages));
  const [json, saved] = [JSON.stringify(messages), JSON.stringify(context.state())];
  const parse = await time(() => JSON.parse(json));
  const resume = await time(
    async (list: unknown[]) => {
      const resumed = await createContext({ ...options, state: JSON.parse(saved) });
      await resumed.prepare(body(list));
      resumed.dispose();
    },
    () => JSON.parse(json),
  );
  return { warm, peer, parse, resume };
}

const suite: Suite = async ({ runtimes, rounds }) => {
  const rows = [];
  for (const runtime of runtimes.filter((each) => each === "node")) {
    const [results = []] = await inRounds(rounds, [
      await fresh(runtime, subject('langchain: await import("langchain")'), probe, history(1000)),
    ]);
    const all = (name: keyof (typeof results)[0]) => results.map((result) => result[name]);
    const ms = (name: Parameters<typeof all>[0]) => median(all(name)).toFixed(2);
    rows.push(
      [
        "Warm `prepare`, two new messages",
        ms("warm"),
        "LangChain's no-op check",
        ms("peer"),
        `${figure(medianRatio(all("peer"), all("warm")))}x faster`,
      ],
      [
        "Resume and `prepare`, re-parsed",
        ms("resume"),
        "`JSON.parse` of the history",
        ms("parse"),
        `${figure(medianRatio(all("resume"), all("parse")))}x the time`,
      ],
    );
  }
  printTable("One turn on 1,000 messages and 100K tokens (node)", ["Ours", "ms", "Beside", "ms", "Ratio"], rows);
};

export default suite;
