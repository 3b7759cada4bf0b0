import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { after, test } from "node:test";
import * as fc from "fast-check";
import { agent, EAGER, exchange } from "./support/agent.js";

const SECRET = "s3cret/+token";

/** A loopback server that records each request, and echoes it unless a route says otherwise. */
async function serve(routes = {}) {
  const seen = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    seen.push({ method, url, headers, body: await text(request) });
    const route = routes[url.split("?")[0]];
    if (route) route(response);
    else response.end(JSON.stringify(seen.at(-1)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  after(() => server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, seen };
}

const elsewhere = await serve();
const api = await serve({
  "/v1/items/moved": (response) => response.writeHead(302, { location: "/v1/items/1" }).end(),
  "/v1/items/away": (response) => response.writeHead(307, { location: `${elsewhere.origin}/file` }).end(),
  "/v1/items/loop": (response) => response.writeHead(302, { location: "loop" }).end(),
  "/v1/items/missing": (response) => response.writeHead(404).end("no such item"),
  "/v1/items/picture": (response) =>
    response.writeHead(200, { "content-type": "image/png" }).end(Buffer.from([0, 255])),
  "/v1/items/slow": (response) => response.writeHead(200).write("never ends"),
});

const openapi = `
openapi: 3.0.3
info: { title: Shop, version: "1" }
servers: [{ url: "{origin}/v1", variables: { origin: { default: "${api.origin}" } } }]
paths:
  /items/{id}:
    parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
    get:
      operationId: getItem
      parameters:
        - { name: tags, in: query, schema: { type: array, items: { type: string } } }
        - { name: ids, in: query, explode: false, schema: { type: array } }
        - { name: filter, in: query, style: deepObject, schema: { type: object } }
        - { name: extra, in: query, schema: { type: object } }
        - { name: X-Trace, in: header, schema: { type: string } }
        - { name: Authorization, in: header, schema: { type: string } }
        - { name: key, in: query, schema: { type: string } }
    put:
      operationId: putItem
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/Item" } } } }
  /forms:
    post:
      requestBody: { content: { application/x-www-form-urlencoded: { schema: { type: object } } } }
components:
  securitySchemes: { key: { type: apiKey, in: query, name: key } }
  schemas:
    Item:
      type: object
      required: [id, name]
      properties:
        id: { type: integer, readOnly: true }
        name: { type: string }
        note: { type: string, nullable: true }
        parts: { type: array, items: { $ref: "#/components/schemas/Item" } }
`;

const shop = (more, options) => agent({ connectors: [{ name: "shop", openapi, ...more }] }, options);
const run = (action, parameters) => ["connector", { subcommand: "execute", connector: "shop", action, parameters }];
const last = () => api.seen.at(-1);

test("path, query and header parameters arrive as the document says", async () => {
  const parameters = { id: "a/b ü?#", tags: ["x&y", "z"], ids: [1, 2], filter: { size: "L" }, "X-Trace": "t" };
  await (await shop()).ok(...run("getItem", parameters));
  assert.equal(last().url, "/v1/items/a%2Fb%20%C3%BC%3F%23?tags=x%26y&tags=z&ids=1%2C2&filter%5Bsize%5D=L");
  assert.equal(last().headers["x-trace"], "t");
});

test("JSON and form bodies are sent, under `body` or beside the parameters", async () => {
  const model = await shop();
  const body = { name: "n", note: null, parts: [{ name: "p" }] };
  for (const parameters of [{ id: "1", body }, { id: "1", ...body }, JSON.stringify({ id: "1", body })]) {
    await model.ok(...run("putItem", parameters));
    assert.deepEqual(
      [last().method, last().headers["content-type"], JSON.parse(last().body)],
      ["PUT", "application/json", body],
    );
  }
  await model.ok(...run("post_forms", { body: { To: "+1 2", Tag: ["a", "b"] } }));
  assert.equal(last().body, "To=%2B1%202&Tag=a&Tag=b");
});

test("discover shows the method, path, template and a circular schema", async (t) => {
  t.assert.snapshot(
    await (await shop()).ok("connector", { subcommand: "discover", connector: "shop", action: "putItem" }),
  );
});

test("a wrong call gets the problem and the schema, and sends nothing", async () => {
  const [model, before] = [await shop(), api.seen.length];
  const reply = await model.fails(...run("putItem", { id: "1", body: { name: "n", parts: [{ name: 5 }] } }));
  assert.match(reply, /body\.parts\[0\]\.name must be string, not number[\s\S]*Parameters: \{/);
  assert.match(await model.fails(...run("getitems", {})), /Nearest names: getItem,/);
  assert.equal(api.seen.length, before);
});

test("every kind of credential is sent, and none comes back", async () => {
  const basic = `Basic ${btoa(`me:${SECRET}`)}`;
  for (const [auth, sent] of [
    [{ type: "bearer", token: SECRET }, () => last().headers.authorization === `Bearer ${SECRET}`],
    [{ type: "basic", username: "me", password: SECRET }, () => last().headers.authorization === basic],
    [{ type: "apiKey", name: "X-Trace", value: SECRET }, () => last().headers["x-trace"] === SECRET],
    [
      { type: "apiKey", in: "query", name: "key", value: SECRET },
      () => last().url.endsWith(`1?key=${encodeURIComponent(SECRET)}`),
    ],
    [async () => ({ type: "headers", headers: { "X-Trace": SECRET } }), () => last().headers["x-trace"] === SECRET],
  ]) {
    const model = await shop({ auth });
    const reply = await model.ok(
      ...run("getItem", { id: "1", "X-Trace": "mine", extra: auth.in ? { KEY: "mine" } : {} }),
    );
    assert.ok(sent(), JSON.stringify(last()));
    const visible = JSON.stringify([reply, model.events, model.view.state(), await model.view.prepare()]);
    assert.doesNotMatch(visible, new RegExp(`s3cret|${basic.slice(6, 20)}`));
  }
  const failing = await shop({ auth: () => Promise.reject(new Error(`bad ${SECRET}`)) });
  assert.doesNotMatch(await failing.fails(...run("getItem", { id: "1" })), /s3cret/);
});

test("arguments cannot set credentials or add headers", async () => {
  const model = await shop();
  for (const more of [{ Authorization: "x" }, { key: "x" }, { "X-Trace": "a\r\nAuthorization: x" }]) {
    await model.fails(...run("getItem", { id: "1", ...more }));
  }
});

test("no path argument leaves the base URL", async () => {
  const urls = [];
  const model = await shop({ fetch: async (url) => urls.push(url) && new Response("") });
  const piece = fc.constantFrom(
    ".",
    "..",
    "/",
    "\\",
    "%2e",
    "%2f",
    "?",
    "#",
    "@",
    ":",
    "a",
    " ",
    "\t",
    "{id}",
    "\ud800",
  );
  const property = fc.asyncProperty(fc.array(piece, { maxLength: 5 }), async (pieces) => {
    if ((await model.call(...run("getItem", { id: pieces.join("") }))).isError) return;
    assert.match(new URL(urls.at(-1)).href.slice(api.origin.length), /^\/v1\/items\/[^/?#]+$/);
  });
  await fc.assert(property, { seed: 4, numRuns: 500 });
  assert.ok(urls.length > 100);
});

test("a redirect keeps credentials only on the same origin", async () => {
  const auth = [
    { type: "bearer", token: SECRET },
    { type: "apiKey", name: "X-Key", value: SECRET },
  ];
  const model = await shop({ auth });
  await model.ok(...run("getItem", { id: "moved" }));
  assert.deepEqual([last().url, last().headers["x-key"]], ["/v1/items/1", SECRET]);
  assert.match(await model.fails(...run("getItem", { id: "loop" })), /more than 5 times/);
  assert.match(await model.fails(...run("getItem", { id: "away" })), /another origin/);
  assert.deepEqual(elsewhere.seen, []);
  await (await shop({ auth, redirectOrigins: [elsewhere.origin] })).ok(...run("getItem", { id: "away" }));
  assert.equal(elsewhere.seen.length, 1);
  assert.doesNotMatch(JSON.stringify(elsewhere.seen), /s3cret/);
});

test("errors, images and time-outs are results, each with an audit record", async () => {
  const model = await shop();
  assert.equal(await model.fails(...run("getItem", { id: "missing" })), "HTTP 404\nno such item");
  assert.deepEqual((await model.call(...run("getItem", { id: "picture" }))).media, [
    { mediaType: "image/png", data: "AP8=" },
  ]);
  assert.deepEqual(
    model.events.map(({ tool, input, outcome, status }) => [tool, input.id, outcome, status]),
    [
      ["getItem", "missing", "error", 404],
      ["getItem", "picture", "ok", 200],
    ],
  );
  assert.match(await (await shop({ timeoutMs: 50 })).fails(...run("getItem", { id: "slow" })), /timed out after 50 ms/);
});

test("an aborted call rejects, and is still audited", async () => {
  const controller = new AbortController();
  const model = await shop({ fetch: () => new Promise(() => controller.abort()) });
  await assert.rejects(model.call(...run("getItem", { id: "1" }), { signal: controller.signal }), { code: "aborted" });
  assert.deepEqual(
    model.events.map((event) => event.outcome),
    ["error"],
  );
});

test("both modes make the same request, approval and audit record", async () => {
  const traces = [];
  const input = { id: "7", body: { name: "n" } };
  for (const [options, call] of [
    [{}, run("putItem", input)],
    [EAGER, ["shop__putItem", input]],
  ]) {
    const asked = [];
    const model = await shop({}, { ...options, approve: (call) => asked.push(call) > 0 });
    await model.ok(...call);
    traces.push({ asked, request: last(), audit: { ...model.events[0], at: 0, durationMs: 0 } });
  }
  assert.deepEqual(traces[0], traces[1]);
  assert.deepEqual(traces[0].asked, [{ kind: "connector", resource: "shop", tool: "putItem", input }]);
});

test("only a yes lets a call run", async () => {
  const before = api.seen.length;
  for (const approve of [
    () => false,
    () => undefined,
    () => ({ approved: false, reason: "Not today." }),
    () => Promise.reject(1),
  ]) {
    const model = await shop({}, { approve });
    assert.match(await model.fails(...run("getItem", { id: "1" })), /not approved/);
    assert.equal(model.events[0].outcome, "denied");
  }
  assert.equal(api.seen.length, before);
});

test("hand-written actions need only a path", async () => {
  const body = { type: "object", properties: { file: { type: "string", format: "binary" } } };
  const actions = [
    { name: "upload", method: "post", path: "/files/{folder}", body, contentType: "multipart/form-data" },
  ];
  await (await shop({ openapi: undefined, baseUrl: `${api.origin}/v2/`, actions })).ok(
    ...run("upload", { folder: 3, file: "hi" }),
  );
  const form = await new Response(last().body, {
    headers: { "content-type": last().headers["content-type"] },
  }).formData();
  assert.deepEqual([last().url, await form.get("file").text()], ["/v2/files/3", "hi"]);
});

test("an echoed credential is redacted however it is escaped", async () => {
  const auth = { type: "apiKey", in: "query", name: "key", value: "Zm9v+YmFy/cXV4 <é>==" };
  const escaping = (spell) => () => auth.value.replace(/\W/g, (c) => spell(c.charCodeAt().toString(16)));
  const echoes = [
    encodeURIComponent,
    (url) => url.replaceAll("%2B", "%2b"),
    escaping((hex) => `\\u00${hex}`),
    escaping((hex) => `&#x${hex};`),
  ];
  for (const echo of echoes) {
    const { reply } = await exchange({ actions: [{ name: "act", path: "/" }], auth }, {}, echo);
    assert.doesNotMatch(reply, /Zm9v|YmFy|cXV4/);
  }
});

test("credentials may come as a Headers object", async () => {
  const auth = () => ({ type: "headers", headers: new Headers({ "X-Key": SECRET }) });
  assert.deepEqual((await exchange({ actions: [{ name: "act", path: "/" }], auth }, {})).headers, { "x-key": SECRET });
});

test("path parameters follow their style and explode, and a whole number has no fraction", async () => {
  for (const [style, id, path] of [
    ["simple", '{"a":1,"b":2}', "a=1,b=2"],
    ["label", "[1,2]", ".1.2"],
    ["matrix", "[1,2]", ";id=1;id=2"],
    ["matrix", '{"a":1,"b":2}', ";a=1;b=2"],
    ["simple", "50.0", "50"],
  ]) {
    const actions = [{ name: "act", path: "/{id}", parameters: [{ name: "id", style, explode: true }] }];
    assert.equal((await exchange({ actions }, `{"id":${id}}`)).url, `https://api.test/${path}`);
  }
});

test("JSON Lines are sent as lines", async () => {
  const actions = [{ name: "act", method: "POST", path: "/", body: {}, contentType: "application/x-ndjson" }];
  for (const body of ['{"a":1}\n{"a":2}', [{ a: 1 }, { a: 2 }]])
    assert.equal((await exchange({ actions }, { body })).body, '{"a":1}\n{"a":2}\n');
});

test("binary content that echoes a credential is withheld", async () => {
  const fetch = async (_, { headers }) =>
    new Response(`%PDF ${JSON.stringify(headers)}`, { headers: { "content-type": "application/pdf" } });
  const auth = { type: "bearer", token: SECRET };
  const { call } = await agent({
    connectors: [{ name: "api", baseUrl: api.origin, actions: [{ name: "act", path: "/" }], auth, fetch }],
  });
  const result = await call("connector", { subcommand: "execute", connector: "api", action: "act" });
  assert.deepEqual(result, { text: "HTTP 200\n[Withheld: the application/pdf holds a credential]", isError: false });
});

test("a binary response of any type is an attachment", async () => {
  const type = "application/vnd.ms-excel";
  const fetch = async () => new Response(Uint8Array.of(80, 75, 0, 255), { headers: { "content-type": type } });
  const { media } = await (await shop({ fetch })).call(...run("getItem", { id: "1" }));
  assert.deepEqual(media, [{ mediaType: type, data: "UEsA/w==" }]);
});

test("credentials that could never be sent are refused at once, and a number is a header's text", async () => {
  for (const auth of [{ type: "bearer", token: undefined }, { type: "oauth" }, SECRET]) {
    await assert.rejects(shop({ auth }), (error) => {
      assert.doesNotMatch(error.message, /s3cret/);
      return error.field === "options.connectors[0].auth";
    });
  }
  await (await shop({ auth: { type: "headers", headers: { "X-Version": 2 } } })).ok(...run("getItem", { id: "1" }));
  assert.equal(last().headers["x-version"], "2");
});
