// A real server that cuts long prompts without saying so, and a real model that writes the summaries.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { createContext, discoverOllama } from "contextfold";
import OpenAI from "openai";
import { filler } from "../support/text.js";
import { MODEL, startOllama } from "./ollama.js";

const WINDOW = 4096;
const WORDS = 400;
const { baseUrl, api, stop } = await startOllama(WINDOW);
after(stop);
const client = new OpenAI({ baseURL: `${baseUrl}/v1`, apiKey: "unused", maxRetries: 0 });

const textOf = ({ content }) => (typeof content === "string" ? content : content.map((part) => part.text).join(""));
const note = (number, words) => ({ role: "user", content: `Note ${filler(words, number)} Say "noted".` });

/** Whether Ollama leaves any of the messages out of the prompt, by its own rendering of it. */
async function dropsMessages(messages) {
  const texts = messages.map((message) => ({ role: message.role, content: textOf(message) }));
  const { _debug_info } = await api("chat", { model: MODEL, messages: texts, stream: false, _debug_render_only: true });
  return !texts.every(({ content }) => _debug_info.rendered_template.includes(content));
}

/** Sends notes until they are three times the window, and checks every reply. */
async function converse(t, discover) {
  const [events, cut] = [[], new Set()];
  async function call(request, { signal }) {
    // So small a model can ramble for minutes.
    const brief = { ...request, max_tokens: Math.min(request.max_tokens, 150) };
    const response = await client.chat.completions.create(brief, { signal });
    if (response.usage.prompt_tokens >= WINDOW - 1 || (await dropsMessages(request.messages))) cut.add(response);
    return response;
  }
  const context = await createContext({
    format: "openai-chat",
    models: [{ id: MODEL, provider: "ollama", call, discover }],
    onEvent: (event) => events.push(event),
  });
  const messages = [{ role: "system", content: "You take notes. Answer in one short sentence." }];
  for (let turn = 0; turn * WORDS < 3 * WINDOW; turn++) {
    messages.push(note(turn, turn === 0 ? 20 : WORDS));
    const { response } = await context.send({ messages, max_tokens: 12, temperature: 0, seed: 1 });
    assert.ok(!cut.has(response), `the reply to turn ${turn} came from a truncated prompt`);
    messages.push({ role: "assistant", content: response.choices[0].message.content });
  }
  const summaries = events.filter((event) => event.type === "compaction" && event.tiers.includes("summary"));
  t.diagnostic(`${summaries.length} summaries used, ${cut.size} prompts cut`);
  assert.ok(summaries.length > 0, "the model's own summary was used");
  return { cut, explanation: context.explain() };
}

test("discovery finds the served window of a model that is not loaded, and not the advertised one", async () => {
  assert.deepEqual((await api("ps")).models, []);
  assert.equal((await api("show", { model: MODEL })).model_info["llama.context_length"], 8192);
  assert.equal(await discoverOllama({ baseUrl: `${baseUrl}/v1` })(MODEL), WINDOW);
});

test("with discovery, no prompt is ever cut", async (t) => {
  const { cut, explanation } = await converse(t, discoverOllama({ baseUrl }));
  assert.deepEqual([cut.size, explanation.contextWindow], [0, WINDOW]);
});

test("without discovery, a cut prompt is noticed, and sent again refitted", async (t) => {
  const { cut, explanation } = await converse(t);
  assert.ok(cut.size > 0, "Ollama cut a prompt and reported no error");
  assert.ok(explanation.contextWindow <= WINDOW && explanation.contextWindow > WINDOW * 0.75);
});
