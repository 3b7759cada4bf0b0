// Your own loop, with prepare and observe around each request.
import Anthropic from "@anthropic-ai/sdk";
import { createContext } from "contextfold";
import { description, readLog, schema, task } from "./log.ts";

const client = new Anthropic();
const model = "claude-sonnet-4-5";
const context = await createContext({
  format: "anthropic",
  models: [{ id: model }],
  summarize: (request, { signal }) => client.messages.create(request, { signal }),
});

const messages: Anthropic.MessageParam[] = [{ role: "user", content: task }];
const tools = [{ name: "read_log", description, input_schema: schema }];

for (;;) {
  const { request } = await context.prepare({ model, max_tokens: 4096, tools, messages });
  const response = await client.messages.create(request);
  context.observe(response);
  messages.push({ role: "assistant", content: response.content });

  const results: Anthropic.ToolResultBlockParam[] = [];
  for (const block of response.content) {
    if (block.type === "text") console.log(block.text);
    if (block.type !== "tool_use") continue;
    const { text, isError } = context.handles(block.name)
      ? await context.callTool(block)
      : { text: readLog(block.input), isError: false };
    results.push({ type: "tool_result", tool_use_id: block.id, content: text, is_error: isError });
  }
  if (results.length === 0) break;
  messages.push({ role: "user", content: results });
}
