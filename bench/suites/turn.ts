// What every turn pays: beside LangChain's check of the same history, and beside parsing it.
import type { ContextOptions } from "contextfold";
import { fresh } from "../harness/runtimes.ts";
import { figure, inRounds, median, medianRatio, printTable, type Suite } from "../harness/suite.ts";
import { type Transcript, transcripts } from "../harness/texts.ts";
import { history } from "../operations/inputs.ts";
import { type Subject, subject } from "../operations/stopwatch.ts";
import { type Message as Neutral, toNeutral } from "../outcomes/messages.ts";

type Messages = Transcript["body"]["messages"];
type Peers = Subject & { langchain: typeof import("langchain") };

async function probe(
  { contextfold: { createContext }, langchain, time }: Peers,
  [messages, neutral]: [Messages, Neutral[]],
) {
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
  const theirs = neutral.map(({ role, text, calls = [], answers = "" }) => {
    if (role === "tool") return new ToolMessage({ content: text, tool_call_id: answers });
    if (role !== "assistant") return new HumanMessage(text);
    return new AIMessage({
      content: text,
      tool_calls: calls.map(({ id, name, input }) => ({ id, name, args: JSON.parse(input) })),
    });
  });
  const check = summarizationMiddleware({ model: {} as never, trigger: { tokens: 1e6 } }).beforeModel as unknown as (
    state: object,
    runtime: object,
  ) => unknown;
  const peer = await time(
    (list: unknown[]) => check({ messages: list }, { context: {} }),
    () => [...theirs, new AIMessage(`Step ${++turn}`), new HumanMessage("Go on")],
  );

  const json = JSON.stringify(messages);
  const resuming = async (settings: ContextOptions) => {
    const earlier = await createContext(settings);
    await earlier.prepare(body(messages));
    const saved = JSON.stringify(earlier.state());
    return time(
      async (list: unknown[]) => {
        const resumed = await createContext({ ...settings, state: JSON.parse(saved) });
        await resumed.prepare(body(list));
        resumed.dispose();
      },
      () => JSON.parse(json),
    );
  };
  const parse = await time(() => JSON.parse(json));
  const [resume, compacted] = [await resuming(options), await resuming({ ...options, compaction: { cap: 128_000 } })];
  return { warm, peer, parse, resume, compacted };
}

const suite: Suite = async ({ rounds }) => {
  const recorded = transcripts().filter(({ name }) => name === "pi-large-session");
  const rows = [];
  for (const { name, body } of [{ name: "Generated", body: { messages: history(1000) } }, ...recorded]) {
    const input: [Messages, Neutral[]] = [body.messages, toNeutral(body.messages)];
    const run = await fresh("node", subject('langchain: await import("langchain")'), probe, input);
    const [results = []] = await inRounds(rounds, [run]);
    const all = (field: keyof (typeof results)[0]) => results.map((result) => result[field]);
    const ms = (...fields: Parameters<typeof all>[0][]) => fields.map((field) => median(all(field)).toFixed(2));
    rows.push([
      `${name}, ${body.messages.length} messages`,
      ...[...ms("warm", "peer"), `${figure(medianRatio(all("peer"), all("warm")))}x`],
      ...ms("parse"),
      ...(["resume", "compacted"] as const).map(
        (field) => `${ms(field)}, ${figure(medianRatio(all(field), all("parse")))}x`,
      ),
    ]);
  }
  const head = [
    "History",
    "Warm `prepare`",
    "LangChain's check",
    "Our lead",
    "`JSON.parse`",
    "Resume and `prepare`",
    "The same, once compacted",
  ];
  printTable("One turn, in milliseconds (node)", head, rows);
};

export default suite;
