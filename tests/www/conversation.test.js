import assert from "node:assert/strict";
import { test } from "node:test";
import { readRecording, replay } from "contextfold/replay";
import { dataPath, needsData } from "../support/data.js";
import { aiSdk, anthropic, gemini, openaiChat, openaiResponses } from "../support/dialects/index.js";
import { scenario } from "../support/scenario.js";
import { MARKUP, visit } from "./support.js";

async function conversation(t, options) {
  const user = await visit(t, "Conversation", options);
  await user.sees("What the model gets");
  await user.settled();
  return user;
}

async function saved(dialect, steps) {
  const talk = await scenario({ dialect });
  talk.work(steps);
  return JSON.stringify(talk.body());
}

test("the sample opens on its first compaction, and a stub opens to its original", async (t) => {
  const user = await conversation(t);
  await user.sees("Scripted ·");
  assert.ok((await user.stat("Largest request")) <= 64_000);
  assert.ok((await user.stat("Without compaction")) > 128_000);
  assert.match(
    await user.region("What changed").innerText(),
    /passed the threshold of 64,000.*Stubs\s+−[\d,]+ tokens/s,
  );
  await user.press("Original");
  await user.view
    .getByRole("dialog")
    .getByText(/^Checked \d+ invoices.*inv_40070/s)
    .waitFor();
});

test("limits, tiers and prices take effect at once", async (t) => {
  const user = await conversation(t);
  const [compactions, cost] = [await user.stat("Compactions"), await user.stat("Estimated input cost")];
  await user.view.getByLabel("$ per 1M").fill("300");
  assert.ok(Math.abs((await user.stat("Estimated input cost")) - cost * 100) <= 0.5);

  await user.view.getByLabel("Model", { exact: true }).fill("gpt-4.1");
  await user.sees("Compacts above 128,000");
  await user.view.getByLabel("Window").fill("32000");
  await user.sees("Compacts above 16,000");
  await user.settled();
  assert.ok((await user.stat("Compactions")) > compactions);

  const tier = (name) => user.region("What changed").getByRole("heading", { name }).waitFor();
  for (let step = 0; step < 3; step++) await user.press("Run Prune earlier");
  await tier("Prune");
  await user.view.getByRole("checkbox", { name: /^Summary/ }).check();
  await tier("Summary");
  await user.sees(/Context note/);
});

test("a turn can be chosen on the chart or with the keyboard", async (t) => {
  const user = await conversation(t);
  await user.view.getByRole("slider").press("Home");
  await user.page.keyboard.press("ArrowRight");
  await user
    .region(/^Turn 2 of/)
    .getByText("under the threshold")
    .waitFor();
  const chart = user.view.getByRole("img", { name: /Tokens per turn/ });
  await chart.click({ position: { x: (await chart.boundingBox()).width - 30, y: 100 } });
  await user.region(/^Turn 1\d\d of/).waitFor();
});

test("each format replays to the same figure as the package gives", async (t) => {
  const user = await conversation(t);
  for (const dialect of [anthropic, openaiChat, openaiResponses, gemini, aiSdk]) {
    const text = await saved(dialect, 4);
    await user.choose({ "talk.json": `\ufeff${text}\r\n` });
    await user.sees(`messages · ${dialect.format}`);
    await user.settled();
    const turns = await Array.fromAsync(replay(readRecording(text)));
    assert.equal(await user.stat("Without compaction"), turns.at(-1).uncompacted);
  }
});

test("a dropped transcript loads, and a turn that cannot fit says why", async (t) => {
  const user = await conversation(t);
  const dataTransfer = await user.page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File([JSON.stringify([{ role: "user", content: "word ".repeat(50_000) }])], "long.json"));
    return data;
  });
  await user.region("Tokens per turn").dispatchEvent("drop", { dataTransfer });
  await user.alert(/cannot be sent.*32000/);
});

test("a short transcript fills the chart, and a file of several says which was read", async (t) => {
  const user = await conversation(t);
  const request = JSON.stringify({ model: "gpt-4o", messages: [{ role: "user", content: "Hello" }] });
  await user.paste(`${request}\n${request}`);
  await user.sees("Of the 2 requests");
  await user.sees("Threshold (64K, above the chart)");
});

test("HTML in a pasted transcript appears as text", async (t) => {
  const user = await conversation(t);
  await user.paste(JSON.stringify({ model: MARKUP, messages: [{ role: "user", content: MARKUP }] }));
  await user.view.locator("summary", { hasText: MARKUP }).click();
  assert.equal(await user.view.locator("pre").innerText(), MARKUP);
  await user.hasNoForgery();
});

test("a wrong file is refused with its cause, and the loaded transcript stays", async (t) => {
  const user = await conversation(t);
  const largest = await user.stat("Largest request");
  for (const [content, cause] of [
    ["", /is empty/],
    [new Uint8Array([137, 80, 78, 71, 0]), /not UTF-8 text/],
    ["openapi: 3.1.0", /Tools view/],
    ['{"messages": [', /invalid JSON/],
    ['{"name": "app"}', /neither a "messages" list/],
    ['[{"role": "robot", "content": "Hi"}]', /messages\[0\]\.role.*robot/],
    ['[{"role": "assistant", "content": "Hi"}]', /no message for a model to answer/],
  ]) {
    await user.choose({ "wrong.json": content });
    await user.alert(new RegExp(`wrong.json.*${cause.source}`));
  }
  assert.equal(await user.stat("Largest request"), largest);
  await user.press("Original");
  await user.view
    .getByRole("dialog")
    .getByText(/^Checked/)
    .waitFor();
});

test("a long real session replays off the page's thread, with progress shown", needsData, async (t) => {
  const user = await conversation(t, {
    before: () => {
      WebAssembly.compile = WebAssembly.instantiate = () => {
        throw new Error("the page's own thread did the work");
      };
      globalThis.progress = new Set();
      new MutationObserver(() => progress.add(document.querySelector("progress")?.getAttribute("value"))).observe(
        document,
        { subtree: true, attributes: true, childList: true },
      );
    },
  });
  await user.page.evaluate(() => progress.clear());
  await user.view.locator("input[type=file]").setInputFiles(dataPath("transcripts", "pi-before-compaction.json"));
  await user.sees("pi-before-compaction.json");
  await user.settled();
  assert.ok((await user.page.evaluate(() => [...progress].filter(Boolean))).length > 0);
  assert.ok((await user.stat("Compactions")) > 1);
  assert.ok((await user.stat("Largest request")) <= 16_000);
});

test("at a phone's width no view scrolls sideways, and each keeps its data while hidden", async (t) => {
  const user = await conversation(t, { viewport: { width: 360, height: 740 }, colorScheme: "dark" });
  await user.view.getByRole("slider").press("Home");
  for (const [name, landmark] of [
    ["Tools", "Tokens per resource"],
    ["Live", "Agent"],
    ["Conversation", /^Turn 1 of/],
  ]) {
    await user.page.getByRole("link", { name }).press("Enter");
    await user.page.getByRole("region", { name: landmark }).waitFor();
    assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth), 360);
  }
});
