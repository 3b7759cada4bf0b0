import assert from "node:assert/strict";
import { test } from "node:test";
import { createContext } from "contextfold";
import { openaiChat as dialect } from "../support/dialects/index.js";
import { filler } from "../support/text.js";
import { afterSwitch, compacted } from "./support.js";

const [format, id, mistral] = ["openai-chat", "gpt-4o", "magistral-medium"];
const step = (id, result = "ok") => dialect.step({ calls: [{ id, name: "read", input: {}, result }] });
const later = [...dialect.step({ says: filler(200) }), ...dialect.user("Go on.")];
const open = () => createContext({ format, models: [{ id, contextWindow: 100_000 }] });

test("Mistral's thinking chunks do not reach another vendor", async () => {
  const thinking = { type: "thinking", thinking: [{ type: "text", text: "Hm." }] };
  const [[call, result], said] = [step("abcdefghi"), { type: "text", text: "Done." }];
  const messages = [
    ...dialect.user("Go."),
    { ...call, content: [thinking] },
    result,
    { role: "assistant", content: [thinking, said] },
  ];
  const { messages: shown } = await afterSwitch(format, [mistral, id], { messages });
  assert.deepEqual([shown[1].content, shown[3].content], [null, [said]]);
});

test("files and speech are priced as media, and their names and words outlast them", async () => {
  const data = Buffer.from(filler(50_000)).toString("base64");
  const url = `data:application/pdf;base64,${data}`;
  for (const [message, kept] of [
    [{ role: "user", content: [{ type: "file", file: { filename: "q3.pdf", file_data: url } }] }, /"q3.pdf\\n\[/],
    [{ role: "user", content: [{ type: "document_url", document_url: url, document_name: "q3.pdf" }] }, /"q3.pdf\\n\[/],
    [{ role: "assistant", content: null, audio: { id: "a", data, transcript: "Hello." } }, /"content":"Hello.\\n\[/],
  ]) {
    const messages = [...dialect.user("Go."), ...step("a"), message, ...dialect.user("And?"), ...later];
    const { request, archive } = await compacted(format, id, { messages });
    assert.match(JSON.stringify(request), kept);
    assert.ok(archive.some((text) => text.endsWith(data)));
  }
});

class Serialised {
  #fields;
  constructor(fields) {
    this.#fields = fields;
  }
  toJSON() {
    return this.#fields;
  }
}

class Guarded {
  #fields;
  constructor(fields) {
    this.#fields = fields;
  }
  get role() {
    return this.#fields.role;
  }
  get content() {
    return this.#fields.content;
  }
  get tool_call_id() {
    return this.#fields.tool_call_id;
  }
}

for (const Message of [Serialised, Guarded]) {
  test(`a ${Message.name} message is measured again after an edit, and rewritten whole`, async () => {
    const [context, [call, result]] = [await open(), step("a")];
    const messages = [...dialect.user("Go."), call, new Message(result)];
    assert.equal((await context.prepare({ messages })).request.messages[2], messages[2]);
    result.content = filler(60_000);
    const { content, ...rest } = (await context.prepare({ messages })).request.messages[2];
    assert.deepEqual(rest, { role: "tool", tool_call_id: "a" });
    assert.match(content, /archived as/);
  });
}
