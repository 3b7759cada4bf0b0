// Documents as publishers and generators really write them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { agent, exchange } from "./support/agent.js";

const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const posting = (content, schemas) => ({
  openapi: "3.1.0",
  paths: { "/": { post: { operationId: "act", requestBody: { content } } } },
  components: { schemas },
});
const json = (schema, schemas) => posting({ "application/json": { schema } }, schemas);
const formOf = ({ body, headers }) => new Response(body, { headers }).formData();

const SWAGGER = `
swagger: "2.0"
host: api.test
basePath: /v2
schemes: [http, https]
consumes: [application/xml, application/json]
securityDefinitions: { key: { type: apiKey, in: header, name: X-Key } }
parameters: { id: { name: id, in: path, required: true, type: integer } }
definitions: { Pet: { required: [name], properties: { name: { type: string }, tag: { type: string, x-nullable: true } } } }
paths:
  /pets/{id}:
    parameters: [$ref: "#/parameters/id", { name: X-Key, in: header, required: true, type: string }]
    post:
      operationId: act
      parameters:`;
const swagger = (...parameters) => ({ openapi: `${SWAGGER} [${parameters}]`, baseUrl: undefined });

test("Swagger 2 gives the server, lists, keys and body in its own way", async () => {
  const document = swagger(
    "{ name: a, in: query, type: array, items: { type: integer } }",
    "{ name: b, in: query, type: array, collectionFormat: multi }",
    "{ name: c, in: query, type: array, collectionFormat: pipes }",
    '{ name: pet, in: body, required: true, schema: { $ref: "#/definitions/Pet" } }',
  );
  const body = { name: "Rex", tag: null };
  const sent = await exchange(document, { id: 7, a: [1, 2], b: [3, 4], c: [5, 6], body });
  assert.equal(sent.url, "https://api.test/v2/pets/7?a=1%2C2&b=3&b=4&c=5%7C6");
  assert.deepEqual([sent.headers, JSON.parse(sent.body)], [{ "Content-Type": "application/json" }, body]);
  await assert.rejects(
    exchange(document, { id: "x", a: ["y"], body: {} }),
    /id must be .* a\[0\] must .* body.name is/,
  );
});

test("a Swagger 2 operation has its own schemes, and its own way to put a list in the path", async () => {
  const { openapi } = swagger("{ name: id, in: path, required: true, type: array, collectionFormat: pipes }");
  const document = {
    openapi: `${openapi.replace("[http, https]", "[http]")}\n      schemes: [https]`,
    baseUrl: undefined,
  };
  assert.equal((await exchange(document, { id: [1, 2] })).url, "https://api.test/v2/pets/1%7C2");
});

test("Swagger 2's form fields are a body, which is multipart if it holds a file", async () => {
  const tags = "{ name: tags, in: formData, type: array, required: true }";
  assert.equal((await exchange(swagger(tags), { id: 1, tags: ["a", "b"] })).body, "tags=a%2Cb");
  const upload = swagger(tags, "{ name: photo, in: formData, type: file }");
  const form = await formOf(await exchange(upload, { id: 1, tags: ["a"], photo: "bytes" }));
  assert.deepEqual([form.get("tags"), await form.get("photo").text()], ["a", "bytes"]);
});

test("the nearest server is used, with its variables filled in", async () => {
  const servers = [
    { url: "//{region}.api.test:{port}", variables: { region: { default: "eu" }, port: { default: 8443 } } },
  ];
  const paths = { "/a": { servers, GET: { operationId: "act" } } };
  const openapi = { openapi: "3.0.0", servers: [{ url: "https://other.test" }], paths };
  assert.equal((await exchange({ openapi, baseUrl: undefined })).url, "https://eu.api.test:8443/a");
  delete servers[0].variables.region.default;
  await assert.rejects(exchange({ openapi, baseUrl: undefined }), /needs a baseUrl/);
});

test("plain JSON is the body format of choice, and YAML's unquoted values stay usable", async () => {
  const openapi = `
openapi: 3.0.3
paths:
  /:
    patch:
      operationId: act
      parameters: [{ name: v, in: query, schema: { type: string, enum: [1, true], example: .inf } }]
      requestBody: { content: { application/json-patch+json: {}, application/json: {} } }`;
  const { url, headers } = await exchange({ openapi }, { v: "1", body: {} });
  assert.deepEqual([url, headers["Content-Type"]], ["https://api.test/?v=1", "application/json"]);
});

test("a read-only property is not required by another part of an allOf", async () => {
  const schema = { allOf: [{ properties: { id: { readOnly: true } } }, { required: ["id", "name"] }] };
  const post = { operationId: "act", requestBody: { content: { "application/json": { schema } } } };
  const openapi = { openapi: "3.0.3", paths: { "/": { post } } };
  assert.equal((await exchange({ openapi }, { body: { name: "a" } })).body, '{"name":"a"}');
});

test("a slip with one sensible reading leaves the argument usable, and still checked", async () => {
  for (const [schema, valid, invalid] of [
    ["{ type: [string, null] }", null, 1],
    ["{ type: String, maxLength: '2', minLength: null, enum: [] }", "ab", "abc"],
    ["{ type: string, enum: [01, 02] }", "01", "1"],
    ["{ type: integer, enum: ['1', '2'] }", 1, 3],
    ["{ type: array, enum: [a, b], items: { type: string } }", ["a"], ["c"]],
    ["{ type: string, pattern: '/^[a-z]+$/' }", "abc", "1"],
    ["{ type: string, pattern: '/^[a-z]+$/i' }", "ABC", 1],
    ["{ type: object, properties: [], additionalProperties: [], required: true }", { a: 1 }, 1],
    ["{ type: number, minimum: 0, exclusiveMinimum: true }", 1, 0],
  ]) {
    const body = `{ content: { application/json: { schema: ${schema} } } }`;
    const openapi = `openapi: 3.1.0\npaths: { /: { post: { operationId: act, requestBody: ${body} } } }`;
    await exchange({ openapi }, { body: valid });
    await assert.rejects(exchange({ openapi }, { body: invalid }), /Nothing was run/, schema);
  }
});

test("a blank parameter is passed over, and one without a schema takes any value", async () => {
  const parameters = [
    { name: "", in: "header" },
    { name: "q", in: "Query", required: true },
  ];
  const openapi = { openapi: "3.0.0", paths: { "/": { get: { operationId: "act", parameters } } } };
  assert.equal((await exchange({ openapi }, { q: 1 })).url, "https://api.test/?q=1");
});

test("keywords beside a $ref count", async () => {
  const openapi = json({ ...ref("Pet"), required: ["name"] }, { Pet: { properties: { name: { type: "string" } } } });
  await assert.rejects(exchange({ openapi }, { body: {} }), /body.name is required/);
  await assert.rejects(exchange({ openapi }, { body: { name: 1 } }), /body.name must be string/);
});

test("closed classes can be extended", async () => {
  const closed = (name) => ({ properties: { [name]: {} }, additionalProperties: false });
  const schemas = {
    Animal: closed("name"),
    Dog: { allOf: [ref("Animal"), closed("bark")], additionalProperties: false },
  };
  await exchange({ openapi: json(ref("Dog"), schemas) }, { body: { name: "Rex", bark: true } });
  const openapi = json({ allOf: [ref("Animal")] }, schemas);
  await assert.rejects(exchange({ openapi }, { body: { bark: true } }), /bark is not allowed/);
});

test("a file is sent as one, however the document marks it", async () => {
  const binary = { type: "string", format: "binary" };
  const properties = {
    many: { type: "array", items: binary },
    optional: { anyOf: [binary, { type: "null" }] },
    modern: { type: "string", contentMediaType: "image/png" },
    named: ref("File"),
    text: { type: "string" },
  };
  const openapi = posting(
    { "multipart/form-data": { schema: { allOf: [ref("Upload")] } } },
    { Upload: { properties }, File: binary },
  );
  const form = await formOf(
    await exchange({ openapi }, { many: ["a"], optional: "b", modern: "c", named: "d", text: "e" }),
  );
  assert.deepEqual(
    [...form].filter(([, value]) => typeof value === "string"),
    [["text", "e"]],
  );
});

test("a form field follows its encoding", async () => {
  const encoding = { ids: { explode: false }, meta: { style: "deepObject" } };
  const openapi = posting({ "application/x-www-form-urlencoded": { encoding } });
  const { body } = await exchange({ openapi }, { ids: [1, 2], meta: { a: 1 }, tags: [3, 4] });
  assert.equal(decodeURIComponent(body), "ids=1,2&meta[a]=1&tags=3&tags=4");
});

test("an XML body is text that the model writes, with the structure in view", async () => {
  const openapi = posting({ "application/xml": { schema: { items: ref("Pet") } } }, { Pet: { required: ["name"] } });
  assert.equal((await exchange({ openapi }, { body: "<pets/>" })).body, "<pets/>");
  const model = await agent({ connectors: [{ name: "api", openapi }] });
  const call = { subcommand: "execute", connector: "api", action: "act", parameters: { body: [{ name: "Rex" }] } };
  assert.match(await model.fails("connector", call), /body must be string.*application\/xml.*Pet: \{"required"/s);
});
