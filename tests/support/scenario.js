// Short ways to set up a conversation in a test.
import { createContext } from "contextfold";
import { textOf } from "./auditor.js";
import { openaiChat } from "./dialects/index.js";
import { filler } from "./text.js";

export const SUMMARY = "## Task\nA scripted summary of the work so far.";

/** A context, and a history that grows by tool calls. */
export async function scenario({
  dialect = openaiChat,
  window = 16_000,
  model,
  system = "You fix bugs.",
  ...options
} = {}) {
  const events = [];
  const settings = {
    format: dialect.format,
    models: [{ id: model ?? dialect.model, contextWindow: window }],
    onEvent: (event) => events.push(event),
    ...options,
  };
  let calls = 0;
  const self = {
    settings,
    events,
    context: await createContext(settings),
    messages: dialect.user("Fix the failing build."),
    body: (extra) => ({ ...dialect.body({ system, messages: [...self.messages], tools: ["read"] }), ...extra }),
    prepare: (how) => self.context.prepare(self.body(), how),
    text: async (how) => textOf(dialect, (await self.prepare(how)).request),
    call(name, input, result, more) {
      self.messages.push(
        ...dialect.step({ calls: [{ id: `call_${++calls}`, name, input, result, ...more }], ...more }),
      );
    },
    /** Adds `steps` reads of about `words` tokens each. */
    work(steps, words = 400, more) {
      for (let step = 0; step < steps; step++)
        self.call("read", { path: `src/file${calls}.ts` }, filler(words, calls), more);
    },
    say: (text, images) => self.messages.push(...dialect.step({ says: "Done." }), ...dialect.user(text, images)),
    restore: (input) => self.context.callTool({ name: "restore_tool_result", input }),
  };
  return self;
}
