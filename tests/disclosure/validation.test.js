import assert from "node:assert/strict";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { createCatalog } from "contextfold";
import * as fc from "fast-check";
import { agent, echo } from "./support/agent.js";

const small = fc.integer({ min: 0, max: 3 });
const key = fc.constantFrom("a", "b", "ab");
const { value, schema } = fc.letrec((tie) => {
  const [child, children] = [tie("schema"), fc.array(tie("schema"), { minLength: 1, maxLength: 3 })];
  const rules = (arbitrary, ...keywords) =>
    keywords.map((keyword) => fc.record({ [keyword]: arbitrary }, { noNullPrototype: true }));
  const record = (values) => fc.dictionary(key, values, { maxKeys: 3, noNullPrototype: true });
  const leaves = [
    ...rules(fc.constantFrom("object", "array", "string", "integer", "number", "null", ["string", "boolean"]), "type"),
    ...rules(small, "minimum", "exclusiveMaximum", "minLength", "maxLength", "minItems", "maxProperties", "const"),
    ...rules(fc.uniqueArray(key), "required"),
    fc.constantFrom(
      { pattern: "^a" },
      { multipleOf: 0.5 },
      { uniqueItems: true },
      { enum: ["a", 1, null, []] },
      { dependentRequired: { a: ["b"] } },
    ),
  ];
  const branches = [
    ...rules(child, "items", "additionalProperties", "not", "if", "then", "else", "propertyNames"),
    ...rules(children, "allOf", "anyOf", "oneOf", "prefixItems"),
    ...rules(record(child), "properties", "patternProperties"),
  ];
  const rule = fc.oneof({ maxDepth: 3 }, fc.oneof(...leaves), fc.oneof(...branches));
  return {
    schema: fc.array(rule, { maxLength: 3 }).map((parts) => Object.assign({}, ...parts)),
    value: fc.oneof(
      { maxDepth: 2 },
      fc.oneof(small, key, fc.constantFrom(null, true, 1.5, 0.3, "😀😀")),
      fc.array(tie("value"), { maxLength: 3 }),
      record(tie("value")),
    ),
  };
});

test("validation agrees with Ajv", async () => {
  const ajv = new Ajv({ strict: false, validateSchema: false });
  const property = fc.asyncProperty(schema, fc.array(value, { minLength: 12, maxLength: 12 }), async (x, values) => {
    const inputSchema = { type: "object", properties: { x } };
    const [model, oracle] = [await agent({ tools: [echo("t", "", { inputSchema })] }), ajv.compile(inputSchema)];
    for (const x of values) assert.equal((await model.call("t", { x })).isError, !oracle({ x }), JSON.stringify(x));
  });
  await fc.assert(property, { seed: 4, numRuns: 200 });
});

test("an assertion that is let pass never causes a refusal", async () => {
  const [date, secret] = [{ format: "date" }, { pattern: "^(?=.*\\d)" }];
  for (const x of [
    { oneOf: [date, { format: "email" }] },
    { oneOf: [secret, { type: "string" }] },
    { not: secret },
    { not: { $ref: "https://schemas.test/a" } },
    JSON.parse('{ "if": { "format": "date" }, "then": { "minLength": 10 } }'),
  ]) {
    await (await agent({ tools: [echo("t", "", { inputSchema: { properties: { x } } })] })).ok("t", { x: "a@b.test" });
  }
});

test("`nullable` allows null beside any keyword", async () => {
  const inputSchema = { properties: { x: { type: "string", enum: ["a"], nullable: true } } };
  await (await agent({ tools: [echo("t", "", { inputSchema })] })).ok("t", { x: null });
});

test("a definition is sent in the one dialect that providers accept", async () => {
  const properties = {
    list: { type: "array" },
    pair: {
      type: "array",
      items: [{ type: "string" }, { $ref: "#/definitions/Input/properties/pair/items/0" }],
      additionalItems: false,
    },
    size: { minimum: 0, exclusiveMinimum: true, maximum: 9, exclusiveMaximum: false },
  };
  const inputSchema = { $ref: "#/definitions/Input", definitions: { Input: { properties, required: ["list"] } } };
  const [sent] = (await (await agent({ tools: [echo("t", "", { inputSchema })] })).view.prepare()).tools;
  assert.deepEqual(sent.inputSchema.required, ["list"]);
  assert.deepEqual(sent.inputSchema.properties, {
    list: { type: "array", items: {} },
    pair: {
      type: "array",
      prefixItems: [{ type: "string" }, { $ref: "#/definitions/Input/properties/pair/prefixItems/0" }],
      items: false,
    },
    size: { exclusiveMinimum: 0, maximum: 9 },
  });
  assert.ok(new Ajv().validateSchema(sent.inputSchema));
});

test("cycles, explosive alternatives and deep input end in an answer", async () => {
  const fork = { items: { $ref: "#/$defs/fork" }, minItems: 9 };
  const $defs = { loop: { allOf: [{ $ref: "#/$defs/loop" }] }, fork: { anyOf: [fork, fork] } };
  const properties = { loop: { $ref: "#/$defs/loop" }, fork: { $ref: "#/$defs/fork" }, text: { pattern: "^(a+)+$" } };
  const model = await agent({ tools: [echo("t", "", { inputSchema: { properties, $defs } })] });
  const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
  await model.ok("t", { loop: 1 });
  assert.match(await model.fails("t", `{"fork":${nested(100)}}`), /too deeply nested/);
  await model.fails("t", `{"loop":${nested(100_000)}}`);
  await model.fails("t", { text: `${"a".repeat(100)}!` });
});

test("arguments reach the tool as data, and what it throws reaches the model", async () => {
  const model = await agent({
    tools: [echo("t"), echo("boom", "", { execute: () => Promise.reject(new Error("no disk")) })],
  });
  assert.equal(await model.ok("t", '{"__proto__":{"admin":true}}'), '{"__proto__":{"admin":true}}');
  assert.match(await model.fails("t", '{"cut off'), /must be a JSON object/);
  assert.equal(await model.fails("boom"), "boom failed: no disk");
});

test("a result that JSON would write as `{}` is shown", async () => {
  const execute = () => ({ map: new Map([["a", 1n]]), set: new Set([2]), error: new Error("no disk") });
  const model = await agent({ tools: [echo("t", "", { execute })] });
  assert.equal(await model.ok("t"), '{"map":{"a":"1"},"set":[2],"error":"Error: no disk"}');
});

test("a broken schema or option names the resource and the place", async () => {
  const rejects = (options, field, message) => assert.rejects(createCatalog(options), { field, message });
  const broken = (inputSchema) => ({ tools: [echo("fine"), echo("weather", "", { inputSchema })] });
  await rejects(
    broken({ properties: { city: { type: "str" } } }),
    "options.tools[1].inputSchema.properties.city.type",
    /in weather/,
  );
  await rejects(
    broken({ anyOf: [{ $ref: "#/$defs/gone" }] }),
    "options.tools[1].inputSchema.anyOf[0].$ref",
    /leads nowhere/,
  );
  await rejects({ tools: [echo("a"), echo("a")] }, "options.tools[1].name", /used twice/);
  await rejects(
    { databases: [{ name: "d", dialect: "oracle", query() {} }] },
    "options.databases[0].dialect",
    /sqlite/,
  );
  await rejects({ mcp: [{ name: "s", client: {} }] }, "options.mcp[0].client", /listTools/);
});
