import assert from "node:assert/strict";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { loadCounter } from "contextfold";
import { filler } from "../support/text.js";
import { MARKUP, visit } from "./support.js";

const KEY = "key-for-the-loopback-server";
const WINDOW = 16_000;
const { count } = await loadCounter();

/** A chat endpoint whose replies come from `script`. It enforces its key and its window. */
async function endpoint(t, script) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const reply = (status, body) =>
      response
        .writeHead(status, {
          "access-control-allow-origin": "*",
          "access-control-allow-headers": "authorization, content-type",
        })
        .end(JSON.stringify(body));
    if (request.method === "OPTIONS") return reply(204);
    if (request.url.startsWith("/app")) return reply(200, "<!doctype html>");
    if (request.url !== "/v1/chat/completions") return reply(404, { error: { message: "No such path" } });
    if (request.headers.authorization !== `Bearer ${KEY}`)
      return reply(401, { error: { message: "Incorrect API key" } });
    const body = await json(request);
    const tokens = count(JSON.stringify(body));
    requests.push({ ...body, tokens });
    const message = script(body.messages.at(-1));
    if (message === "hang") return;
    if (message === "drop") return request.socket.destroy();
    reply(200, { choices: [{ message: { role: "assistant", ...message } }], usage: { prompt_tokens: tokens } });
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, requests };
}

async function live(t, script, options) {
  const { origin, requests } = await endpoint(t, script);
  const user = await visit(t, "Live", { allowed: origin, ...options });
  return {
    ...user,
    requests,
    async connect(key = KEY, path = "/v1/") {
      await user.view.getByLabel("Base URL").fill(origin + path);
      await user.view.getByLabel("Model id").fill("scripted");
      await user.view.getByLabel("API key").fill(key);
      await user.view.getByLabel("Window").fill(String(WINDOW));
      await user.press("Connect");
    },
    async say(text) {
      await user.view.getByRole("textbox", { name: "Message" }).fill(text);
      await user.press("Send");
    },
  };
}

test("an agent's requests fill the gauge and fold, and the key is stored nowhere", async (t) => {
  let steps = 0;
  const user = await live(t, ({ content }) => {
    if (content.includes("Write the summary")) return { content: "## Task\nA scripted summary." };
    if (++steps > 14) return { content: `Finished. ${MARKUP}` };
    const call = { name: "read_file", arguments: '{"path": "src/invoices/repository.ts"}' };
    return { content: null, tool_calls: [{ id: `call_${steps}`, type: "function", function: call }] };
  });
  await user.connect();
  await user.say("Read the code.");
  await user.sees(`Finished. ${MARKUP}`);
  await user.hasNoForgery();
  await user.sees(/Folded from [\d,]+ to [\d,]+ tokens: Summary/);
  assert.ok(user.requests.every(({ tokens }) => tokens < WINDOW));
  assert.match(JSON.stringify(user.requests.at(-1)), /A scripted summary.*InvoiceRepository/);

  const gauge = Number((await user.region("Context").locator("strong").innerText()).replace(",", ""));
  assert.ok(Math.abs(gauge / user.requests.at(-1).tokens - 1) < 0.25);
  await user.view.getByRole("radio", { name: "What the model got" }).check();
  await user.sees("Context note");

  assert.deepEqual(await user.page.context().storageState({ indexedDB: true }), { cookies: [], origins: [] });
  assert.equal(await user.page.evaluate(() => sessionStorage.length), 0);
  assert.ok(![user.page.url(), await user.page.content(), JSON.stringify(user.requests)].join().includes(KEY));
});

test("a wrong key is named, and the message goes out once it is corrected", async (t) => {
  const user = await live(t, ({ content }) => ({ content: `You said: ${content}` }));
  await user.connect("wrong");
  await user.say("Hello");
  await user.alert("credentials were refused");
  await user.press("Disconnect");
  assert.equal(await user.view.getByLabel("API key").inputValue(), "");
  await user.connect();
  await user.press("Continue");
  await user.sees("You said: Hello");
});

test("a server's bare address is enough, and one that leads elsewhere is named", async (t) => {
  const user = await live(t, () => ({ content: "Here." }));
  await user.connect(KEY, "/app");
  await user.say("Hello");
  await user.alert("Check the base URL");
  await user.press("Disconnect");
  await user.connect(KEY, "");
  await user.press("Continue");
  await user.sees("Here.");
});

test("the keyboard keeps its place as controls come and go", async (t) => {
  const user = await live(t, () => "hang");
  const isIn = (name) => user.view.getByRole("textbox", { name }).and(user.page.locator(":focus")).waitFor();
  await user.connect();
  await isIn("Message");
  await user.say("Hello");
  await isIn("Message");
  await user.press("Stop");
  await isIn("Message");
  await user.press("Disconnect");
  await isIn("Base URL");
});

test("a slow reply can be stopped, and a lost connection is explained", async (t) => {
  let behaviour = "hang";
  const user = await live(t, () => behaviour);
  await user.connect();
  await user.say("Hello");
  await user.press("Stop");
  behaviour = "drop";
  await user.press("Continue");
  await user.alert("CORS");
});

test("the browser's Summarizer, where there is one, shortens old messages", async (t) => {
  const before = () => {
    globalThis.Summarizer = {
      availability: async () => "available",
      create: async () => ({ summarize: async () => "A mock's gist." }),
    };
  };
  const user = await live(t, ({ content }) => ({ content: `Answer to ${content} ${filler(2500)}` }), { before });
  await user.sees("Summarizer shortens");
  await user.view.getByLabel("Model writes summaries").uncheck();
  await user.connect();
  for (const question of ["one", "two", "three", "four", "five"]) {
    await user.say(question);
    await user.sees(`Answer to ${question}`);
  }
  await user.sees(/Folded.*Local summary/);
  assert.match(JSON.stringify(user.requests.at(-1)), /A mock's gist/);
});

test("the script plays with no server, and can be compacted by hand", async (t) => {
  const user = await visit(t, "Live");
  await user.press("Try a script");
  await user.press("Send");
  await user.sees("Money is held in floating point");
  await user.press("Compact now");
  await user.sees("Folded from");
});
