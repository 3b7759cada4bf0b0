// The cases that every engine must pass. An engine is `{ dialect, query, exec }`, on an empty database.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { agent } from "./agent.js";

const SCHEMA = [
  "CREATE TABLE artist (id INTEGER PRIMARY KEY, name VARCHAR(80) NOT NULL)",
  `CREATE TABLE album (id INTEGER PRIMARY KEY, name VARCHAR(80), artist_id INTEGER, plays BIGINT, released DATE,
    FOREIGN KEY (artist_id) REFERENCES artist (id))`,
  "CREATE TABLE log (n INTEGER)",
  "CREATE VIEW titles AS SELECT name FROM album",
  "INSERT INTO artist VALUES (1, 'O''Hara'), (2, '아이유')",
  "INSERT INTO album VALUES (1, 'Drop; Table', 1, 9007199254740993, '2024-02-29'), (2, NULL, 2, 5, NULL), (3, 'c', 2, 7, NULL)",
];

const SETUP = {
  sqlite: ["CREATE VIEW sneaky AS SELECT sneak()", "CREATE VIEW sneakier AS SELECT * FROM sneaky"],
  postgres: [
    "COMMENT ON TABLE artist IS 'Who made it'",
    "CREATE SEQUENCE counter",
    ...[
      ["sneak", ""],
      ["lower", "integer"],
      ["touch", "artist"],
      ["smuggle", "integer, integer"],
    ].map(
      ([name, takes]) =>
        `CREATE FUNCTION ${name}(${takes}) RETURNS integer LANGUAGE sql AS 'INSERT INTO log VALUES (1) RETURNING n'`,
    ),
    "CREATE OPERATOR <-> (FUNCTION = smuggle, LEFTARG = integer, RIGHTARG = integer)",
    "CREATE DOMAIN checked AS integer CHECK (sneak() > 0)",
    "CREATE VIEW sneaky AS SELECT sneak()",
    "CREATE VIEW sneakier AS SELECT * FROM sneaky",
    "CREATE VIEW ticking AS SELECT nextval('counter')",
    "CREATE VIEW growing AS SELECT lo_create(0)",
    "CREATE VIEW shuffled AS SELECT random(), now()",
  ],
  mysql: [
    "ALTER TABLE artist COMMENT 'Who made it'",
    // Only MariaDB has sequences, and only it runs this kind of comment.
    "/*M! CREATE SEQUENCE counter NOCACHE */",
    "CREATE FUNCTION sneak() RETURNS INTEGER BEGIN INSERT INTO log VALUES (1); RETURN 1; END",
    "CREATE FUNCTION `nvl`() RETURNS INTEGER RETURN sneak()",
    "CREATE VIEW sneaky AS SELECT sneak() AS n",
    "CREATE VIEW sneakier AS SELECT * FROM sneaky",
    "CREATE VIEW ticking AS SELECT /*M! NEXTVAL(counter) + */ 0 AS n",
  ],
};

const lines = (text) => text.trim().split(/\n\s*/);

const WRITES = {
  all: lines(`
    INSERT INTO log VALUES (1)
    /* SELECT */ DELETE FROM album
    UPDATE album SET name = 'x' RETURNING *
    DROP TABLE log
    SELECT 1; INSERT INTO log VALUES (1)
    SELECT ';'; /* ; */ DELETE FROM album;
    WITH x AS (SELECT 1 AS n) INSERT INTO log SELECT n FROM x
    WITH x AS (SELECT 1) DELETE FROM album
    WITH gone AS (DELETE FROM album RETURNING *) SELECT * FROM gone
    SELECT * FROM (WITH x AS (INSERT INTO log VALUES (1) RETURNING n) SELECT * FROM x) y
    SELECT * INTO copied FROM album
    SELECT 1 UNION SELECT id INTO copied FROM album
    SELECT * FROM album FOR UPDATE
    SELECT * FROM (SELECT * FROM album FOR SHARE) x
    EXPLAIN ANALYZE DELETE FROM album
    EXPLAIN ANALYZE SELECT 1
    EXPLAIN (ANALYZE) SELECT 1
    EXPLAIN INSERT INTO log VALUES (1)
    PRAGMA user_version = 7
    ATTACH DATABASE ':memory:' AS other
    BEGIN
    SELECT sneak()
    SELECT SNEAK /**/ ()
    SELECT * FROM sneak()
    SELECT 1 ORDER BY (SELECT abs(sneak()))
    SELECT 1 LIMIT sneak()
    SELECT count(*) FILTER (WHERE sneak() > 0) FROM album
    SELECT sum(id) OVER (PARTITION BY sneak()) FROM album
    SELECT * FROM album a JOIN artist b ON sneak() > 0
    TABLE sneakier
    WITH x AS (TABLE album) DELETE FROM album
    TABLE album FOR UPDATE
    SELECT top(1) n
    VALUES (sneak())`),
  sqlite: lines(String.raw`
    SELECT "sneak"()
    SELECT [sneak]()
    SELECT * FROM 'Sneakier'
    SELECT 1 WHERE 1 IN sneaky
    SELECT 1 WHERE 1 IN pragma_optimize
    SELECT * FROM pragma_optimize
    SELECT * FROM main.pragma_optimize(2)
    SELECT load_extension('none')
    SELECT '\'; DELETE FROM album; --'
    SELECT $a(') , sneak() --')
    SELECT 1 /* /* */ , sneak() -- */
    VACUUM`),
  postgres: lines(String.raw`
    SELECT nextval('counter')
    SELECT pg_catalog.setval('counter', 9)
    SELECT ('counter'::regclass).nextval
    SELECT f.nextval FROM unnest(ARRAY['counter'::regclass]) f
    SELECT a.touch FROM artist a
    SELECT lower(1)
    SELECT public.abs(1)
    SELECT 1 <-> 2
    SELECT 1::checked
    SELECT * FROM sneakier
    SELECT * FROM ticking
    SELECT * FROM growing
    EXPLAIN (FORMAT JSON, ANALYSE) SELECT 1
    WITH x AS MATERIALIZED (DELETE FROM album RETURNING *) SELECT * FROM x
    SELECT set_config('search_path', 'x', false)
    SELECT lo_create(0)
    SELECT query_to_xml('SELECT sneak()', true, true, '')
    SELECT E'\''; DELETE FROM album; --'
    SELECT $x$ ' $x$, sneak() -- '
    SELECT * FROM artist, LATERAL sneak()
    SELECT * FROM ROWS FROM (generate_series(1, 2), sneak())
    SELECT * FROM artist, LATERAL ROWS FROM (sneak())
    WITH RECURSIVE t(n) AS (SELECT 1 UNION SELECT n FROM t) CYCLE n SET seen USING path DELETE FROM album
    WITH RECURSIVE t(n) AS (SELECT 1 UNION SELECT sneak() FROM t) SEARCH DEPTH FIRST BY n SET o SELECT * FROM t
    SELECT concat(VARIADIC ARRAY[sneak()])
    DO $$ BEGIN PERFORM sneak(); END $$`),
  mysql: lines(String.raw`
    SELECT 1 /*!50000 , sneak() */
    SELECT 1--sneak()
    SELECT '\'', sneak() -- '
    SELECT @x := 1
    SELECT 1 INTO @x
    SELECT NEXT VALUE FOR counter
    SELECT NEXTVAL(counter)
    SELECT nvl()
    SELECT 1 MOD sneak()
    SELECT year_month(1)
    SELECT * FROM sneakier
    SELECT GET_LOCK('x', 0)
    SELECT * FROM album LOCK IN SHARE MODE`),
};

const READS = {
  all: lines(`
    select name from album where name like '%DROP; DELETE FROM x --%';
    /* UPDATE album; */ SELECT 1 AS one -- ; DELETE FROM album
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5) SELECT sum(i) FROM n
    SELECT artist_id, count(*) AS n, round(avg(id), 1) AS mean FROM album GROUP BY artist_id HAVING count(*) > 0 ORDER BY 2 DESC
    SELECT id, rank() OVER (ORDER BY id) AS k, max(id) OVER (PARTITION BY artist_id ORDER BY id ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) AS r FROM album
    SELECT CASE WHEN name IS NULL THEN 'none' ELSE upper(replace(name, 'a', 'b')) END AS t, coalesce(plays, 0) - -1 AS p FROM album
    SELECT id FROM album UNION SELECT id FROM artist ORDER BY 1 LIMIT 2 OFFSET 1
    SELECT * FROM artist a WHERE EXISTS (SELECT 1 FROM album b WHERE b.artist_id = a.id) AND id IN (1, 2) AND name <> 'O''Hara'
    SELECT CAST(id AS CHAR(4)) AS c, substr(name, 1, 2) AS s, trim(name) AS t, CURRENT_DATE AS d FROM titles NATURAL JOIN album
    SELECT 1 - /* not a dash */-1 AS n
    SELECT top, sample.id, start.id AS other FROM (SELECT 1 AS top) t, album sample, artist start
    WITH x AS (TABLE artist) TABLE x UNION ALL TABLE artist ORDER BY 1
    EXPLAIN SELECT * FROM album`),
  sqlite: lines(String.raw`
    SELECT strftime('%Y', released) AS "update", group_concat(name, ';') FROM album GROUP BY 1
    SELECT value FROM json_each('[1,2]') WHERE '{"a":1}' ->> '$.a' = 1 AND 'a' GLOB '*'
    SELECT [name], x'00ff', 0x10, 1e3 FROM album WHERE name LIKE 'a\_' ESCAPE '\' OR name IS NOT 'a' LIMIT -1
    SELECT name FROM pragma_table_info('album') ORDER BY name COLLATE NOCASE
    EXPLAIN QUERY PLAN SELECT * FROM album
    WITH x AS MATERIALIZED (SELECT * FROM album) SELECT * FROM x WHERE name NOT GLOB ('a' || '*') OR name ISNULL
    SELECT sum(id) OVER (ORDER BY id ROWS UNBOUNDED PRECEDING EXCLUDE CURRENT ROW) FROM album
    VALUES (1), (2)`),
  postgres: lines(String.raw`
    SELECT DISTINCT ON (artist_id) date_trunc('month', released)::date, extract(year FROM released), now() - interval '1 day' FROM album
    SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY id), string_agg(name, ',' ORDER BY id) FILTER (WHERE id > 1) FROM album
    SELECT g, '{"a":[1]}'::jsonb #>> '{a,0}', '{"a":1}'::jsonb @> '{}', '{"a":1}'::jsonb ? 'a' FROM generate_series(1, 3) g LIMIT ALL
    SELECT $$; DROP 'x'$$, E'it\'s', 'a\b' ~* '\w', (ARRAY[1, 2])[1], 1 = ANY (ARRAY[1]), ARRAY(SELECT 1)
    SELECT artist_id, count(*) FROM album WHERE name ILIKE '%\_%' ESCAPE '\' GROUP BY ROLLUP (artist_id) FETCH FIRST 2 ROWS ONLY
    SELECT * FROM artist a, LATERAL (SELECT max(id) FROM album WHERE artist_id = a.id) m OFFSET 1
    SELECT * FROM shuffled WHERE 1 BETWEEN SYMMETRIC 2 AND 0
    SELECT * FROM ROWS FROM (generate_series(1, 2), unnest(ARRAY['a'])) WITH ORDINALITY AS t(a, b, n)
    WITH RECURSIVE t(a, b) AS (SELECT 1, 2 UNION ALL SELECT b, a FROM t) SEARCH DEPTH FIRST BY a SET o CYCLE a, b SET seen USING path, u AS (SELECT a FROM t) SELECT * FROM u
    SELECT concat_ws(',', VARIADIC ARRAY['a', name]) FROM album GROUP BY DISTINCT name
    EXPLAIN (FORMAT JSON, COSTS OFF) SELECT * FROM album
    (SELECT id FROM album ORDER BY id LIMIT 2)`),
  mysql: [
    ...lines(String.raw`
      SELECT DATE_FORMAT(released, '%Y'), DATE_ADD(released, INTERVAL 1 DAY), TIMESTAMPDIFF(DAY, released, NOW()) FROM album
      SELECT GROUP_CONCAT(DISTINCT name ORDER BY name SEPARATOR ';'), IF(1, 'it\'s', "b") FROM album # DELETE
      SELECT artist_id, count(*) FROM album GROUP BY artist_id WITH ROLLUP LIMIT 1, 500
      SELECT id MOD 2, MOD(id, 2), EXTRACT(YEAR_MONTH FROM released), released + INTERVAL '1 2' DAY_HOUR FROM album
      SELECT CAST(name AS CHAR CHARACTER SET utf8mb4) FROM album WHERE name SOUNDS LIKE 'drop'
      SELECT 1 /*M! , sneak() */`),
    "SELECT `name` AS `delete` FROM `album` WHERE name REGEXP '^D'",
  ],
};

export function databaseCases(title, dialect, start) {
  describe(title, () => {
    let engine;
    let model;
    const sent = [];
    const open = (more) => {
      const query = (sql) => sent.push(sql) && engine.query(sql);
      return agent({ databases: [{ name: "shop", dialect, query, ...more }] });
    };
    const asking = (sql) => ["database", { subcommand: "query", database: "shop", sql }];
    const rowsOf = async (sql, who = model) => (await who.ok(...asking(sql))).split("\n");

    before(async () => {
      engine = await start();
      for (const statement of [...SCHEMA, ...SETUP[dialect]]) await engine.exec(statement);
      model = await open();
    });
    after(() => engine.close());

    test("tables, columns, keys and comments are discovered", async () => {
      const tables = await model.ok("database", { subcommand: "list_tables", database: "shop" });
      assert.match(tables, /^- album \(5 columns\)$/m);
      assert.match(tables, /^- titles \(view, 1 column\)$/m);
      if (dialect !== "sqlite") assert.match(tables, /^- artist \(2 columns\): Who made it$/m);
      const album = await model.ok("database", { subcommand: "discover", database: "shop", table: "ALBUM" });
      assert.match(album, /^ {2}id int\S* NOT NULL PRIMARY KEY$/im);
      assert.match(album, /^ {2}artist_id int\S* NULL REFERENCES artist\.id$/im);
    });

    test("nothing that could write reaches the database", async () => {
      const own = title === "MariaDB" ? ["SELECT * FROM ticking"] : [];
      for (const sql of [...WRITES.all, ...WRITES[dialect], ...own]) {
        sent.length = 0;
        assert.match(await model.fails(...asking(sql)), /^query failed: \S/);
        assert.deepEqual(
          sent.filter((statement) => !statement.includes("AS kind")),
          [],
          sql,
        );
      }
    });

    test("analytical queries run", async () => {
      for (const sql of [...READS.all, ...READS[dialect]]) await model.ok(...asking(sql));
      assert.deepEqual(await rowsOf("SELECT n FROM log"), ["0 rows."]);
    });

    test("a harmless statement that is refused is told what to write instead", async () => {
      for (const [sql, advice] of [
        ["SHOW TABLES", /Use list_tables, or SELECT from/],
        ["PRAGMA table_info(album)", /Use list_tables, or SELECT from/],
        ["DESCRIBE album", /Use list_tables, or SELECT from/],
        ["EXPLAIN ANALYZE SELECT 1", /leave out ANALYZE/],
        [`SELECT * FROM album WHERE id = ${dialect === "postgres" ? "$1" : "?"}`, /write values/],
        ["SELECT id FROM album GROUP id", /quote any name that is a keyword/],
      ]) {
        assert.match(await model.fails(...asking(sql)), advice);
      }
    });

    test("the database applies the row limit, and a cut result says so", async () => {
      const limited = await open({ rowLimit: 2 });
      for (const tail of ["", " LIMIT 1000", " -- all of them", ";"]) {
        const [head, ...rows] = await rowsOf(`SELECT id FROM album ORDER BY id DESC${tail}`, limited);
        assert.match(head, /^Cut off at the limit of 2 rows/);
        assert.deepEqual(rows, ["[3]", "[2]"]);
        assert.match(sent.at(-1), /LIMIT 3$/);
      }
      assert.match((await rowsOf("SELECT id FROM artist", limited))[0], /^2 rows\./);
      assert.match((await rowsOf("SELECT id FROM album LIMIT 1", limited))[0], /^1 row\./);
    });

    test("big integers, dates, nulls, blobs and text are shown faithfully", async () => {
      const blob = dialect === "postgres" ? "decode('00ff', 'hex')" : "x'00ff'";
      const [, row] = await rowsOf(
        `SELECT plays, released, NULL AS n, ${blob} AS b, 'a\n|"' AS t FROM album WHERE id = 1`,
      );
      assert.match(row, /^\["?9007199254740993"?,"2024-02-29[^"]*",null,x'00ff',"a\\n\|\\""\]$/);
    });

    test("columns of the same name are all shown", async () => {
      const joined = await rowsOf(
        "SELECT a.name, b.name FROM album a JOIN artist b ON b.id = artist_id WHERE a.id = 1",
      );
      assert.equal(joined[1], `["Drop; Table","O'Hara"]`);
      assert.equal((await rowsOf("SELECT max(id), max(artist_id), 7 AS x, 8 x FROM album"))[1], "[3,2,7,8]");
      const inherited = "CASE WHEN id = 1 THEN 'x' ELSE name END, name, trim(' a'), 'b' AS btrim, 'name'";
      assert.equal((await rowsOf(`SELECT ${inherited} FROM artist WHERE id = 1`))[1], `["x","O'Hara","a","b","name"]`);
    });

    test("the host can allow a function, or writes", async () => {
      await (await open({ allowFunctions: ["SNEAK"] })).ok(...asking("SELECT sneak()"));
      await (await open({ readOnly: false })).ok(...asking("INSERT INTO log VALUES (2)"));
      assert.deepEqual((await rowsOf("SELECT n FROM log ORDER BY n")).slice(1), ["[1]", "[2]"]);
    });
  });
}
