// What `prepare` predicts, and what `observe` makes of a provider's report.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { createContext, loadCore, loadCounter } from "contextfold";
import { dialects } from "../support/dialects/index.js";
import { filler, png } from "../support/text.js";

const { count } = await loadCounter("o200k_base");

const measurer = (id, options) =>
  createContext({ format: "openai-chat", models: [{ id, contextWindow: 500_000 }], compaction: false, ...options });
const exactly = async (id, body, options) =>
  (await (await measurer(id, { estimator: "exact", ...options })).prepare(body)).tokens;
const user = (content) => ({ role: "user", content });
const near = (actual, expected, share) =>
  assert.ok(Math.abs(actual / expected - 1) <= share, `${actual} is not near ${expected}`);

describe("the examples that OpenAI's cookbook verified against its API", () => {
  const system = (content, name) => ({ role: "system", ...(name && { name }), content });
  const jargon = {
    messages: [
      system("You are a helpful, pattern-following assistant that translates corporate jargon into plain English."),
      system("New synergies will help drive top-line growth.", "example_user"),
      system("Things working well together will increase revenue.", "example_assistant"),
      system(
        "Let's circle back when we have more bandwidth to touch base on opportunities for increased leverage.",
        "example_user",
      ),
      system("Let's talk later when we're less busy about how to do better.", "example_assistant"),
      user("This late pivot means we don't have time to boil the ocean for the client deliverable."),
    ],
  };
  const properties = {
    location: { type: "string", description: "The city and state, e.g. San Francisco, CA" },
    unit: { type: "string", description: "The unit of temperature to return", enum: ["celsius", "fahrenheit"] },
  };
  const definition = {
    name: "get_current_weather",
    description: "Get the current weather in a given location",
    parameters: { type: "object", properties, required: ["location"] },
  };
  const weather = {
    messages: [
      system("You are a helpful assistant that can answer to questions about the weather."),
      user("What's the weather like in San Francisco?"),
    ],
    tools: [{ type: "function", function: definition }],
  };
  for (const [id, expected] of [
    ["gpt-3.5-turbo", [129, 105]],
    ["gpt-4", [129, 105]],
    ["gpt-4o", [124, 101]],
    ["gpt-4o-mini", [124, 101]],
  ]) {
    test(id, async () => assert.deepEqual([await exactly(id, jargon), await exactly(id, weather)], expected));
  }
});

describe("attachments", () => {
  const added = async (id, part) => {
    const text = { type: "text", text: "Look." };
    return (await exactly(id, { messages: [user([text, part])] })) - (await exactly(id, { messages: [user([text])] }));
  };
  const image = (width, height, detail) => ({
    type: "image_url",
    image_url: { url: `data:image/png;base64,${png(width, height)}`, detail },
  });

  test("an image costs what its provider charges for its size", async () => {
    for (const [id, part, tokens] of [
      ["gpt-4o", image(1024, 1024), 765],
      ["gpt-4o", image(1024, 1024, "low"), 85],
      ["gpt-5.4", image(2048, 2048, "high"), 3000],
      ["anthropic/claude-sonnet-4.5", image(1920, 1080), 1560],
      ["claude-opus-4-7", image(1920, 1080), 2691],
      ["gemini-2.5-flash", image(960, 540), 1548],
      ["gemini-3-pro-preview", image(960, 540), 1120],
    ]) {
      assert.equal(await added(id, part), tokens, id);
    }
  });

  test("in every format, megabytes of base64 cost no more than the image", async () => {
    const heavy = Buffer.concat([Buffer.from(png(1000, 1000), "base64"), Buffer.alloc(2e6, 7)]).toString("base64");
    for (const dialect of dialects) {
      const body = (images) => dialect.body({ system: "See.", messages: dialect.user("Look.", images), tools: [] });
      const measure = (images) =>
        exactly("claude-sonnet-4-5", { ...body(images), model: "claude-sonnet-4-5" }, { format: dialect.format });
      near((await measure([heavy])) - (await measure([])), 1296, 0.01);
    }
  });

  test("a linked image is priced as a large one", async () => {
    const link = { type: "image_url", image_url: { url: "https://example.com/photo.jpg" } };
    assert.equal(await added("gpt-4o", link), 85 + 8 * 170);
  });

  test("a PDF is priced by its pages", async () => {
    const data = btoa(`%PDF-1.4\n${"<< /Type /Page >>\n".repeat(3)}`);
    const file = { type: "file", file: { file_data: `data:application/pdf;base64,${data}` } };
    assert.equal(await added("gemini-2.5-pro", file), 3 * 258);
  });
});

describe("reported usage", () => {
  const body = { messages: [user(filler(1000))] };
  const anthropic = { input_tokens: 34, cache_creation_input_tokens: 200, cache_read_input_tokens: 1000 };
  const passes = [
    { type: "message", ...anthropic },
    { type: "compaction", input_tokens: 900 },
  ];
  class StepResult {
    get usage() {
      return { inputTokens: 1234 };
    }
  }
  class GenerateTextResult {
    usage = { inputTokens: 2400 };
    get finalStep() {
      return new StepResult();
    }
  }
  const after = async (...responses) => {
    const context = await measurer("gpt-4o");
    await context.prepare(body);
    for (const response of responses) context.observe(response);
    return (await context.prepare(body)).tokens;
  };

  for (const [name, ...responses] of [
    ["Anthropic", { usage: anthropic }],
    ["Anthropic, server-side passes", { usage: { input_tokens: 2134, iterations: passes } }],
    [
      "Anthropic, streamed",
      { type: "message_start", message: { usage: anthropic } },
      { type: "content_block_delta", delta: { text: "Hi" } },
      { type: "message_delta", usage: { output_tokens: 9 } },
    ],
    ["OpenAI Chat", { usage: { prompt_tokens: 1234, prompt_tokens_details: { cached_tokens: 1024 } } }],
    ["OpenAI Chat, streamed", { usage: null }, { choices: [], usage: { prompt_tokens: 1234 } }],
    ["OpenAI Responses", { usage: { input_tokens: 1234, input_tokens_details: { cached_tokens: 1024 } } }],
    ["OpenAI Responses, streamed", { type: "response.completed", response: { usage: { input_tokens: 1234 } } }],
    ["Gemini", { usageMetadata: { promptTokenCount: 1234, cachedContentTokenCount: 1000 } }],
    ["Bedrock", { usage: { inputTokens: 34, cacheReadInputTokens: 1000, cacheWriteInputTokens: 200 } }],
    ["Bedrock, streamed", { metadata: { usage: { inputTokens: 1234 } } }],
    ["Ollama", { message: { role: "assistant", content: "Hi" }, prompt_eval_count: 1234 }],
    ["AI SDK, summed over steps", new GenerateTextResult()],
    ["AI SDK, provider level", { usage: { inputTokens: { total: 1234, cacheRead: 1000 } } }],
    ["AI SDK, raw passes", { steps: [{ usage: { inputTokens: 2134, raw: { iterations: passes } } }] }],
    ["LangChain", { usage_metadata: { input_tokens: 1234, input_token_details: { cache_read: 1000 } } }],
  ]) {
    test(name, async () => assert.equal(await after(...responses), 1234));
  }

  test("a response without a usable count changes nothing", async () => {
    const circular = { usage: { prompt_tokens: 0 } };
    circular.response = circular;
    const streaming = {
      get usage() {
        return Promise.reject(new Error("the stream failed"));
      },
    };
    assert.equal(
      await after(null, "text", circular, streaming, { usage: { prompt_tokens: Number.NaN } }),
      await after(),
    );
  });

  test("a count that falls is believed once the next one has grown from it", async () => {
    const context = await measurer("gpt-4o");
    const messages = [];
    const predicted = [];
    for (const hidden of [20_000, 5000, 5000, 5000]) {
      messages.push(user(filler(1000, messages.length)));
      const visible = await exactly("gpt-4o", { messages });
      predicted.push((await context.prepare({ messages })).tokens - visible);
      context.observe({ usage: { prompt_tokens: visible + hidden } });
    }
    near(predicted[2], 20_000, 0.02);
    near(predicted[3], 5000, 0.02);
  });

  test("teaches the ratio of an unknown tokenizer, and the state keeps it", async () => {
    const messages = [];
    const provider = () => Math.round(1.5 * messages.reduce((sum, { content }) => sum + count(content) + 4, 0));
    let context = await measurer("mystery");
    for (let turn = 0; turn < 6; turn++) {
      messages.push(user(filler(1200, turn)));
      await context.prepare({ messages });
      context.observe({ usage: { prompt_tokens: provider() } });
      context = await measurer("mystery", { state: JSON.parse(JSON.stringify(context.state())) });
    }
    messages.push(user(filler(30_000)));
    near((await context.prepare({ messages })).tokens, provider(), 0.02);
  });
});

test("without a report, the size is the estimate and a quarter", async () => {
  const text = filler(4000, 1, "korean");
  const size = async (estimator) =>
    (await (await measurer("gpt-4o", { estimator })).prepare({ messages: [user(text)] })).tokens;
  near(await size(), (await loadCore()).estimateTokens(text) * 1.25, 0.005);
  near(await size("characters"), (text.length / 4) * 1.25, 0.005);
});

test("for Gemini, a long number costs about a token a digit", async () => {
  near(await exactly("gemini-2.5-pro", { messages: [user("1234567890".repeat(300))] }), 3000, 0.15);
});
