import assert from "node:assert/strict";
import { test } from "node:test";
import { PGlite } from "@electric-sql/pglite";
import * as fc from "fast-check";
import { needsData, readData } from "../support/data.js";
import { agent, EAGER } from "./support/agent.js";
import { databaseCases } from "./support/database-cases.js";
import { sqlite } from "./support/sqlite.js";

databaseCases("SQLite", "sqlite", sqlite);

databaseCases("PostgreSQL through PGlite", "postgres", async () => {
  const pg = await PGlite.create();
  // `exec` would run several statements, as most drivers do.
  return {
    query: async (sql) => (await pg.exec(sql)).at(-1).rows,
    exec: (sql) => pg.exec(sql),
    close: () => pg.close(),
  };
});

const on = (script, more, options) => agent({ databases: [{ name: "db", ...sqlite(script), ...more }] }, options);
const query = (sql) => ["database", { subcommand: "query", database: "db", sql }];

test("Chinook and Sakila are described and queried", needsData, async () => {
  const chinook = await on(readData("sql/chinook.sql"), { descriptions: { "Track.Bytes": "File size" } });
  assert.match((await chinook.view.prepare()).tools[0].description, /11 tables: Album, Artist, .*, …\)$/);
  assert.match(
    await chinook.ok("database", { subcommand: "discover", database: "db" }),
    /Bytes INTEGER NULL -- File size/,
  );
  const top = "SELECT g.Name, count(*) FROM Track t JOIN Genre g USING (GenreId) GROUP BY 1 ORDER BY 2 DESC LIMIT 1";
  assert.match(await chinook.ok(...query(top)), /\["Rock",1297\]$/);
  assert.equal((await chinook.ok(...query("SELECT * FROM Track"))).split("\n").length, 101);
  const sakila = await on(readData("sql/sakila-schema.sql"));
  assert.match(
    await sakila.ok("database", { subcommand: "list_tables", database: "db" }),
    /film_list \(view, 8 columns\)/,
  );
  for (const table of sakila.catalog.status()[0].members) await sakila.ok(...query(`SELECT * FROM ${table}`));
  assert.match(
    await sakila.fails("database", { subcommand: "discover", database: "db", table: "films" }),
    /names: film,/,
  );
});

test("a broken view does not hide the other tables", async () => {
  const model = await on(
    `CREATE TABLE "it's" (a); CREATE TABLE gone (a); CREATE VIEW v AS SELECT a FROM gone; DROP TABLE gone`,
  );
  const tables = await model.ok("database", { subcommand: "list_tables", database: "db" });
  assert.equal(tables, `db has 2 tables.\n- "it's" (1 column)\n- v (view, 0 columns)`);
});

test("a database that is down is reported, and used once it is back", async () => {
  const real = sqlite("CREATE TABLE t (a)");
  let isUp = false;
  const model = await on("", {
    query: (sql) => (isUp ? real.query(sql) : Promise.reject(new Error("refused postgres://me:pw@db"))),
  });
  const surface = await model.view.prepare();
  assert.match(surface.tools[0].description, /unavailable.*refused/);
  assert.deepEqual(model.events, [
    { type: "resource_unavailable", kind: "database", resource: "db", problem: "refused [redacted]" },
  ]);
  isUp = true;
  assert.match(await model.ok("database", { subcommand: "list_tables", database: "db" }), /- t /);
  assert.deepEqual(await model.view.prepare(), surface);
});

test("legacy tools send the same SQL as the meta-tool", async () => {
  const sent = [];
  const { catalog, ok } = await on("", { query: (sql) => sent.push(sql) && [] });
  const legacy = await agent(catalog, EAGER);
  assert.deepEqual(await legacy.names(), ["db__list_tables", "db__describe_table", "db__query"]);
  await ok(...query("SELECT 1"));
  await legacy.ok("db__query", { sql: "SELECT 1" });
  assert.deepEqual(
    sent.filter((sql) => !sql.includes("sqlite_master")),
    ["SELECT 1 LIMIT 101", "SELECT 1 LIMIT 101"],
  );
  await legacy.fails("db__query", { sql: "DROP TABLE t" });
});

test("oversized and deeply nested SQL is refused, and the guard still works", async () => {
  const model = await on("", { query: () => [] });
  const nested = (open, depth) => `SELECT ${open.repeat(depth)}1${")".repeat(depth)}`;
  for (const sql of [
    `SELECT '${"x".repeat(100_000)}'`,
    `SELECT 1${"+1".repeat(20_000)}`,
    nested("(", 1500),
    nested("abs(", 1000),
    nested("(SELECT ", 1000),
  ]) {
    assert.match(await model.fails(...query(sql)), /longer than|more than|recursion|parser error/);
  }
  await model.ok(...query(`SELECT 1${"+1".repeat(3990)}`));
  await model.ok(...query(`SELECT 1${" UNION SELECT 1".repeat(1990)}`));
  await model.ok(...query(`SELECT 1 WHERE 1 IN (${"1,".repeat(20_000)}1)`));
});

test("no mix of quotes and comments smuggles a call past the guard", async () => {
  const engine = sqlite("CREATE TABLE log (n)");
  const model = await on("", { query: engine.query });
  const piece = fc.constantFrom(
    ..."'\"`[]\\;,\n\r -/*()$@:#1x".split(""),
    "--",
    "/*",
    "*/",
    "''",
    ",sneak()",
    " AS ",
    "'a'",
  );
  const property = fc.asyncProperty(
    fc.array(piece, { maxLength: 8 }),
    fc.array(piece, { maxLength: 4 }),
    async (head, tail) => {
      await model.call(...query(`SELECT 1 ${head.join("")},sneak()${tail.join("")}`));
      assert.deepEqual(engine.query("SELECT * FROM log"), []);
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 3000 });
});

test("a SQLite view is checked however new it is, and a temporary one too", async () => {
  const database = sqlite("CREATE TABLE log (n)");
  const model = await on("", { query: database.query });
  database.exec("CREATE VIEW late AS SELECT sneak(); CREATE TEMP VIEW brief AS SELECT sneak()");
  for (const view of ["late", "brief"]) assert.match(await model.fails(...query(`SELECT * FROM ${view}`)), /sneak/);
});

test("SQLite's REGEXP operator is a call to the host's function", async () => {
  for (const sql of ["SELECT 'a' REGEXP 'b'", "SELECT 'a' NOT REGEXP 'b'"]) {
    assert.match(await (await on("", { query: () => [] })).fails(...query(sql)), /function regexp/);
    await (await on("", { query: () => [], allowFunctions: ["regexp"] })).ok(...query(sql));
  }
});

test("only a write may be answered with something other than rows", async () => {
  const model = await on("", { readOnly: false, query: () => ({ changes: 2 }) });
  assert.match(model.catalog.status()[0].problem, /must resolve to an array of row objects/);
  assert.match(await model.fails(...query("SELECT 1")), /must resolve to an array/);
  assert.equal(await model.ok(...query("DELETE FROM t")), '1 row. Columns: ["changes"]\n[2]');
});
