// An agent loads a skill, reads far more than its window holds, then recovers a detail from its first read.
import { createContext } from "contextfold";
import { scriptedModel } from "./scripted-model.js";
import { catalog } from "./workspace.js";

const WINDOW = 12_000;
const GAUGE_WIDTH = 24;

const context = await createContext({
  format: "openai-chat",
  models: [{ id: "scripted", contextWindow: WINDOW }],
  catalog,
});
const model = scriptedModel();
/** @type {import("./scripted-model.js").Message[]} */
const messages = [{ role: "user", content: "Read the crate, then tell me which Rust version it needs." }];

console.log(`A scripted model, with a window of ${WINDOW} tokens, reads this repository.\n`);
let largest = 0;
for (;;) {
  const { request, tokens, compaction } = await context.prepare({ messages, max_tokens: 1000 });
  if (compaction)
    console.log(
      `      compacted from ${compaction.before} to ${compaction.after} tokens: ${compaction.tiers.join(", ")}`,
    );
  largest = Math.max(largest, tokens);

  const reply = model(request);
  messages.push(reply);
  if (!reply.tool_calls) break;

  for (const { id, function: call } of reply.tool_calls) {
    const gauge = "█".repeat(Math.ceil((GAUGE_WIDTH * tokens) / WINDOW)).padEnd(GAUGE_WIDTH, "·");
    console.log(`${String(tokens).padStart(5)} ${gauge} ${call.name} ${call.arguments}`);
    const { text } = await context.callTool({ name: call.name, input: call.arguments });
    messages.push({ role: "tool", tool_call_id: id, content: text });
  }
}

const meter = await createContext({
  format: "openai-chat",
  models: [{ id: "scripted" }],
  catalog,
  compaction: false,
  estimator: "exact",
});
const whole = (await meter.prepare({ messages })).tokens;
console.log(`\nModel: ${messages.at(-1)?.content}\n`);
console.log(`The history is ${whole} tokens, ${(whole / WINDOW).toFixed(1)} times the window.`);
console.log(`The largest request was ${largest} tokens, and ${context.archived().length} texts are in the archive.`);
