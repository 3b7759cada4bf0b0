import assert from "node:assert/strict";
import { test } from "node:test";
import { createCatalog } from "contextfold";
import { agent, EAGER } from "./support/agent.js";

const SKILL = "---\nname: notes\ndescription: 'Use when: taking notes'\n---\n# Notes\n\n---\nWrite it down.\n";
const API = "openapi: 3.1.0\npaths:\n  /a:\n    get:\n      operationId: a\n      responses:\n        200: {}\n";

const asSaved = (text) => [`\ufeff${text}`, text.replaceAll("\n", "\r\n"), `\n\n${text}\n\n`, text.trimEnd()];
const surface = async (resources) => (await agent(resources, EAGER)).view.prepare();
const connectors = (openapi) => ({ connectors: [{ name: "api", openapi }] });

test("a skill reads the same however it was saved", async () => {
  const stub = async (skill) => (await (await agent({ skills: [skill] })).view.prepare()).system;
  const unquoted = SKILL.replaceAll("'", "");
  for (const skill of [
    ...asSaved(SKILL),
    unquoted,
    unquoted.replace(" notes\n-", "\n  notes\n-"),
    unquoted.replace(" notes\n-", "\nnotes\n-"),
    unquoted.replace("description: ", "description:\n  "),
    SKILL.replace("name", "Name"),
    SKILL.replace("name", "argument-hint: [topic] [length]\nglobs: *.md\nname"),
  ]) {
    assert.deepEqual(
      [await surface({ skills: [skill] }), await stub(skill)],
      [await surface({ skills: [SKILL] }), await stub(SKILL)],
    );
  }
});

test("a description that only looks like YAML is prose", async () => {
  for (const description of ['"Quick" notes', "[beta] Notes", "*Short* notes", "[beta]"]) {
    const model = await agent({ skills: [`---\nname: notes\ndescription: ${description}\n---\nText`] });
    assert.ok((await model.view.prepare()).system.endsWith(`- notes: ${description}`));
  }
});

test("a skill's script comes with it, and only its own files can be read", async () => {
  const files = { "references/style.md": async () => "Short lines.", "a.txt": "A" };
  const model = await agent({ skills: [{ markdown: SKILL, script: "echo ```", files }] });
  const text = await model.ok("read_skill", { name: "notes" });
  assert.match(text, /Write it down\.\n\nIts script:\n````\necho ```\n````\n\n.*references\/style.md, a.txt$/);
  assert.equal(await model.ok("read_skill", { name: "notes", file: "./references/style.md" }), "Short lines.");
  for (const file of ["../a.txt", "constructor"]) await model.fails("read_skill", { name: "notes", file });
  assert.deepEqual(await (await agent(model.catalog, EAGER)).names(), ["read_skill"]);
});

test("a broken skill names itself and the place", async () => {
  for (const [skill, message] of [
    ["# No front matter", /line 1: a skill must begin/],
    ["---\nname: x\n", /no closing `---` \(in x\)/],
    ["---\nname: x\n---\n", /no `description` \(in x\)/],
    ['---\nname: x\ndescription: "open\n---\n', /line [34].*\(in x\)/s],
  ]) {
    await assert.rejects(createCatalog({ skills: [SKILL, skill] }), {
      code: "invalid_resource",
      field: "options.skills[1]",
      message,
    });
  }
});

test("an OpenAPI document reads the same however it was saved", async () => {
  const object = { openapi: "3.1.0", paths: { "/a": { get: { operationId: "a" } } } };
  for (const openapi of [...asSaved(API), ...asSaved(JSON.stringify(object, null, 1))]) {
    assert.deepEqual(await surface(connectors(openapi)), await surface(connectors(object)));
  }
});

test("a broken OpenAPI document names its connector and the place", async () => {
  const laughs = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`).join("\n");
  for (const [openapi, place] of [
    ['{"openapi": "3.1.0",\n  oops}', /line 2 column 3/],
    [`${API}  bad: [\n`, /line \d/],
    ["swagger: '2.0'", /#\/paths: this Swagger document has no operations/],
    ["<html>", /#\/openapi/],
    [`${API}      parameters: [{ $ref: '#/gone' }]`, /#\/paths\/~1a\/get\/parameters\/0: \$ref #\/gone leads nowhere/],
    [`${API}      parameters: [{ $ref: '#/paths/~1a/get/parameters/0' }]`, /only to other references/],
    [`${API}      parameters: [{ name: q, in: query, schema: { $ref: 'other.yaml' } }]`, /outside the document/],
    [`${API}      parameters: [{ name: q, in: query, schema: { type: text } }]`, /properties\.q\.type/],
    [`${API}a0: &a0 x\n${laughs}`, /alias|limit|budget/i],
    [`${API}deep: ${"[".repeat(50_000)}`, /depth|recursion|nest/i],
    [`{"deep": ${"[".repeat(50_000)}`, /recursion/],
  ]) {
    await assert.rejects(createCatalog(connectors(openapi)), ({ code, message }) => {
      assert.match(message, place);
      return code === "invalid_resource" && /\(in api/.test(message);
    });
  }
});
