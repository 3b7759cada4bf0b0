// Describes and queries a D1 database through the `database` tool.
import { createCatalog } from "contextfold";

export default {
  async fetch(_, env) {
    await env.DB.exec(
      "CREATE TABLE a (id INTEGER PRIMARY KEY)\nCREATE TABLE b (a_id REFERENCES a (id))\nINSERT INTO a VALUES (7)",
    );
    const query = async (sql) => (await env.DB.prepare(sql).all()).results;
    const skills = ["---\nname: s\ndescription: d\n---\nText"];
    const view = (await createCatalog({ skills, databases: [{ name: "d1", dialect: "sqlite", query }] })).view({ env });
    const call = async (input) => (await view.callTool({ name: "database", input: { database: "d1", ...input } })).text;
    return Response.json([
      await call({ subcommand: "discover" }),
      await call({ subcommand: "query", sql: "DELETE FROM a" }),
      await call({ subcommand: "query", sql: "SELECT * FROM a" }),
    ]);
  },
};
