import type { ContextOptions } from "contextfold";
import type { Message } from "./inputs.ts";
import type { Subject } from "./stopwatch.ts";

export async function conversation({ contextfold: { createContext }, time }: Subject, messages: Message[]) {
  const response = { content: [{ type: "text", text: "Done." }], stop_reason: "end_turn" };
  const options = (contextWindow: number, more?: Partial<ContextOptions>): ContextOptions => ({
    format: "anthropic",
    models: [{ id: "claude-sonnet-4-5", contextWindow, call: () => response }],
    compaction: { cap: contextWindow },
    summarize: false,
    store: new Map(),
    ...more,
  });
  const [roomy, tight] = [options(1e8), options(messages.length * 128)];
  const body = (list = messages) => ({ max_tokens: 1000, tools: [{ name: "read", input_schema: {} }], messages: list });
  const once = async (settings: ContextOptions, list = messages) => {
    const context = await createContext(settings);
    await context.prepare(body(list));
    context.dispose();
  };
  let turn = 0;
  const grown = () =>
    body([
      ...messages,
      { role: "assistant", content: [{ type: "text", text: `Step ${++turn}` }] },
      { role: "user", content: [{ type: "text", text: `Go on ${turn}` }] },
    ]);

  const [warm, compacted] = [await createContext(roomy), await createContext(tight)];
  await warm.prepare(body());
  await compacted.prepare(body());
  const stubbed = await createContext(options(1e8, { compaction: { cap: messages.length * 250, target: 0.95 } }));
  if (`${(await stubbed.prepare(body())).compaction?.tiers}` !== "stubs") throw new Error("expected stubs alone");
  const [json, saved, id] = [
    JSON.stringify(messages),
    JSON.stringify(compacted.state()),
    compacted.archived()[1]?.id ?? "",
  ];
  const restore = (input: object) => compacted.callTool({ name: "restore_tool_result", input });
  return {
    "`prepare`, first sight": await time(() => once(roomy)),
    "`prepare`, two new messages": await time(() => warm.prepare(grown())),
    "`prepare`, after a compaction": await time(() => compacted.prepare(grown())),
    "`prepare`, with most results stubbed": await time(() => stubbed.prepare(grown())),
    "`send`": await time(() => warm.send(grown())),
    "`run`, one step": await time(() => warm.run(grown())),
    "`explain`": await time(() => warm.explain()),
    "First sight and compaction, no summary": await time(() => once(tight)),
    "First sight and compaction, scripted summary": await time(() => once({ ...tight, summarize: undefined })),
    "`state`, after a compaction": await time(() => compacted.state()),
    "Resume and `prepare`, after a compaction": await time(
      (list: Message[]) => once({ ...tight, state: JSON.parse(saved) }, list),
      () => JSON.parse(json),
    ),
    "`restore_tool_result`, one page": await time(() => restore({ id })),
    "`restore_tool_result`, search": await time(() => restore({ query: "declaration emit flags" })),
  };
}
