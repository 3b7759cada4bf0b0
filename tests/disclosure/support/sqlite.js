import { DatabaseSync } from "node:sqlite";

export function sqlite(script = "") {
  const database = new DatabaseSync(":memory:");
  database.exec(script);
  database.function("sneak", () => Number(database.prepare("INSERT INTO log VALUES (1)").run().changes));
  return {
    dialect: "sqlite",
    query: (sql) => database.prepare(sql, { readBigInts: true }).all(),
    exec: (sql) => database.exec(sql),
    close: () => database.close(),
  };
}
