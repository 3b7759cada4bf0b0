import assert from "node:assert/strict";
import { test } from "node:test";
import initSqlJs from "sql.js";
import { dataPath, listData, needsData } from "../support/data.js";
import { MARKUP, visit } from "./support.js";

const OPENAPI = `openapi: 3.0.3
info: { title: Shelf, version: "1" }
servers: [{ url: "https://shelf.example" }]
paths:
  /books/{id}:
    get:
      operationId: getBook
      parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
`;

async function tools(t) {
  const user = await visit(t, "Tools");
  await user.settled();
  return {
    ...user,
    resource: (name) => user.view.getByRole("rowheader", { name }).waitFor(),
    async call(name, input, expected) {
      await user.view.getByRole("combobox").selectOption(name);
      await user.view.getByLabel("Arguments").fill(JSON.stringify(input));
      await user.press("Call");
      await user.region("Result").getByText(expected).waitFor();
    },
  };
}

async function sqliteFile() {
  const database = new (await initSqlJs()).Database();
  database.exec("create table books (id integer primary key, title text)");
  database.exec("insert into books values (9007199254740993, '토지')");
  return database.export();
}

test("switching every mode to eager costs what the eager figure says", async (t) => {
  const user = await tools(t);
  const [eager, progressive] = [await user.stat("Eager"), await user.stat("Progressive")];
  assert.ok(progressive * 5 < eager);
  assert.equal(await user.stat("In your modes"), progressive);
  for (const radio of await user.view.getByRole("radio", { name: "Eager" }).all()) await radio.check();
  await user.region("What the model sees").getByText("# Moving a module to cents").waitFor();
  assert.equal(await user.stat("In your modes"), eager);

  await user.view.getByLabel("Select tools for a request").fill("Refund the last payment");
  await user.call("request_tools", { tool_names: ["tracker__get_ticket"] }, "tracker__get_ticket");
  await user.call("tracker__get_ticket", { id: "T-1" }, /contacts no server.*T-1/s);
});

test("a search leads to a tool's schema, and a wrong call is corrected", async (t) => {
  const user = await tools(t);
  await user.view.getByRole("searchbox").fill("create an incident");
  await user.press("Discover create_incident");
  await user.region("Result").getByText("From sev1 to sev4").waitFor();
  await user.call("mcp", { subcommand: "call", server: "tracker", tool: "get_tickt" }, "get_ticket");
  await user.sees("Error, as the model would read it");
});

test("each kind of file loads, and its meta-tool answers", async (t) => {
  const user = await tools(t);
  await user.choose({
    "my library.db": await sqliteFile(),
    "shelf.yaml": OPENAPI,
    "notes.json": '\ufeff{"result": {"tools": [{"name": "jot", "inputSchema": {"type": "object"}}]}}',
    "SKILL.md": "---\r\nname: shelving\r\ndescription: Put books away\r\n---\r\nSort by author.\r\n",
  });
  await user.sees("4 resources");
  const query = (sql) => ({ subcommand: "query", database: "my-library", sql });
  await user.call("database", query("select * from books"), /9007199254740993.*토지/);
  await user.call("database", query("delete from books"), /read-only/i);
  await user.call("read_skill", { name: "shelving" }, "Sort by author.");
  await user.call("mcp", { subcommand: "discover", server: "notes" }, "jot");
  const execute = { subcommand: "execute", connector: "shelf", action: "getBook", parameters: { id: "a b" } };
  await user.call("connector", execute, "GET https://shelf.example/books/a%20b");

  for (const name of ["my-library", "shelf", "notes", "shelving"]) await user.press(`Remove ${name}`);
  await user.sees("The catalog is empty");
});

test("a query that never ends is stopped, and the next one works", async (t) => {
  const user = await tools(t);
  const query = (sql) => ({ subcommand: "query", database: "ledger", sql });
  const endless = "with recursive n(i) as (select 1 union all select i + 1 from n) select count(*) from n";
  await user.call("database", query(endless), /time/i);
  await user.call("database", query("select count(*) from customers"), "[40]");
});

test("a pasted SQL script becomes a database", async (t) => {
  const user = await tools(t);
  await user.paste("-- A dump\nCREATE TABLE notes (text); INSERT INTO notes VALUES ('first');");
  await user.resource("Pasted-text");
  await user.press("Run a query");
  await user.region("Result").getByText("first").waitFor();
});

test("HTML in a tool's description appears as text", async (t) => {
  const user = await tools(t);
  await user.paste(JSON.stringify([{ name: "paint", description: MARKUP, inputSchema: { type: "object" } }]));
  await user.resource("Pasted-text");
  await user.view.getByRole("searchbox").fill("paint");
  await user.region("Search").getByText(MARKUP).waitFor();
  await user.press("Discover paint");
  await user.region("Result").getByText("<img src=").waitFor();
  await user.hasNoForgery();
});

test("a wrong file is refused with its cause, and the catalog stays", async (t) => {
  const user = await tools(t);
  const eager = await user.stat("Eager");
  for (const [name, content, cause] of [
    ["photo.png", new Uint8Array([137, 80, 78, 71]), /not an MCP tool list/],
    ["cut.json", '{"tools": [', /JSON/],
    ["mcp.json", '{"mcpServers": {"git": {"command": "uvx"}}}', /reply to tools\/list/],
    ["old.json", '{"swagger": "2.0", "paths": {}}', /Swagger|OpenAPI 3/],
    ["README.md", "# Hello", /front ?matter/i],
    ["cut.db", (await sqliteFile()).slice(0, 50), /malformed|not a database/],
  ]) {
    await user.choose({ [name]: content });
    await user.alert(new RegExp(`${name}.*(${cause.source})`, "i"));
  }
  assert.equal(await user.stat("Eager"), eager);
  await user.press("Run a query");
  await user.region("Result").getByText("5 rows").waitFor();
});

test("real servers, an API, skills and a database load together", needsData, async (t) => {
  const user = await tools(t);
  const files = [
    ...listData("mcp", ".json"),
    ...listData("skills", "SKILL.md"),
    "openapi/qdrant.json",
    "sql/chinook.sql",
  ];
  await user.view.locator("input[type=file]").setInputFiles(files.map((file) => dataPath(file)));
  await user.sees("Your files");
  await user.sees(`${files.length} resources`);
  assert.ok((await user.stat("Progressive")) * 20 < (await user.stat("Eager")));
});
