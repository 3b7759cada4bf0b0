import assert from "node:assert/strict";
import { test } from "node:test";
import { createContext } from "contextfold";
import { anthropic as dialect } from "../support/dialects/index.js";
import { filler } from "../support/text.js";
import { compacted } from "./support.js";

const [format, id] = ["anthropic", "claude-sonnet-4-5"];
const data = Buffer.from(`%PDF-1.4\n1 0 obj<</Type /Page>>endobj\n${filler(50_000)}`).toString("base64");
const pdf = { type: "document", source: { type: "base64", media_type: "application/pdf", data } };
const page = (text) => ({ type: "document", source: { type: "text", media_type: "text/plain", data: text } });
const [user, assistant] = ["user", "assistant"].map((role) => (...content) => ({ role, content }));
const opening = [...dialect.user("Read."), ...dialect.step({ says: "Send it." })];
const later = [...dialect.step({ says: filler(200) }), ...dialect.user("Go on.")];
const fetched = (content) => ({
  type: "web_fetch_tool_result",
  tool_use_id: "s",
  content: { type: "web_fetch_result", url: "u", content },
});

async function tokensOf(...messages) {
  const context = await createContext({ format, models: [{ id }], compaction: false });
  return (await context.prepare({ messages })).tokens;
}

test("a document's title and context are counted, and kept or archived", async () => {
  for (const document of [page(filler(4000)), pdf]) {
    const described = { ...document, title: "Q3", context: filler(4000, 2) };
    assert.ok((await tokensOf(user(described))) > (await tokensOf(user(document))) + 3000);
    const { archive } = await compacted(format, id, { messages: [...opening, user(described), ...later] });
    assert.ok(archive.includes(`Q3\n${described.context}`));
    const { request } = await compacted(format, id, {
      messages: [...opening, user({ ...document, title: "Q3" }), ...later],
    });
    assert.match(request.messages.at(-3).content[0].text, /^Q3\n\[.*archived as/);
  }
});

test("a file inside another block is priced as a file, and archived without breaking the block", async () => {
  const viewed = (content, file_type) => ({
    type: "text_editor_code_execution_tool_result",
    tool_use_id: "s",
    content: { type: "text_editor_code_execution_view_result", file_type, content },
  });
  const alone = await tokensOf(user(pdf));
  for (const [block, rebuilt] of [
    [fetched(pdf), ({ content }) => fetched(page(content.content.source.data))],
    [viewed(data, "pdf"), ({ content }) => viewed(content.content, "text")],
  ]) {
    assert.ok(Math.abs((await tokensOf(assistant(block))) - alone) < 100);
    const messages = [...dialect.user("Read."), assistant(block), ...dialect.user("And?"), ...later];
    const { request, archive } = await compacted(format, id, { messages });
    const [shown] = request.messages.find(({ role }) => role === "assistant").content;
    assert.deepEqual(shown, rebuilt(shown));
    assert.ok(archive.includes(`data:application/pdf;base64,${data}`));
  }
  const image = { type: "image", source: { type: "base64", media_type: "image/png", data } };
  assert.ok((await tokensOf(user({ type: "document", source: { type: "content", content: [image] } }))) < 10_000);
});

test("numbered citations go once a document has left, and those of web pages stay", async () => {
  const cited = (citation) => ({ type: "text", text: "A", citations: [citation] });
  const numbered = cited({ type: "char_location", document_index: 0, cited_text: "x" });
  const web = cited({ type: "web_search_result_location", url: "u" });
  const asking = user(page(filler(3000)), { type: "text", text: "Sum up." });
  for (const [between, expected] of [
    [later, { type: "text", text: "A" }],
    [[], numbered],
  ]) {
    const messages = [...opening, asking, ...between, assistant(numbered, web)];
    const { request } = await compacted(format, id, { messages });
    assert.deepEqual(request.messages.at(-1).content, [expected, web]);
  }
});

test("a web search's encrypted results are priced as the text that they stand for", async () => {
  const priceWith = async (encrypted_content) => {
    const result = { type: "web_search_result", url: "https://docs.example/a", title: "A", encrypted_content };
    const content = [{ type: "web_search_tool_result", tool_use_id: "srvtoolu_1", content: [result] }];
    const messages = [
      { role: "user", content: "Search." },
      { role: "assistant", content },
    ];
    const context = await createContext({ format: "anthropic", models: [{ id: "claude-sonnet-4-5" }] });
    const { request, tokens } = await context.prepare({ max_tokens: 100, messages });
    assert.equal(request.messages[1], messages[1]);
    return tokens;
  };
  const added = (await priceWith(Buffer.from(filler(4000)).toString("base64"))) - (await priceWith(""));
  assert.ok(added > 4000 && added < 10_000, `${added}`);
});
