// Turns a user's file into one resource of a catalog. Only a database does real work: nothing else is contacted.
import type { CatalogOptions, Connector, McpClient } from "contextfold";
import { readToolSource } from "contextfold/replay";
import { checkSize } from "../ui/files.ts";
import { openSqlite } from "./sqlite.ts";

export interface Source {
  options: CatalogOptions;
  close?(): void;
}

const NOT_SENT = "The arguments are valid. The playground contacts no server; this is what it would have sent.";

const echoCall: McpClient["callTool"] = (call) => ({
  content: [{ type: "text", text: `${NOT_SENT}\n${JSON.stringify(call, null, 2)}` }],
});

const echoRequest: Connector["fetch"] = async (url, { method, body }) =>
  new Response(`${NOT_SENT}\n${method} ${url}\n\n${await new Response(body).text()}`.trim());

const isJson = (text: string): boolean => /^\s*[[{]/.test(text);

/** A name from the file's own, numbered if another resource has it. */
function nameOf(file: File, taken: string[]): string {
  const stem =
    file.name
      .replace(/\.\w+$/, "")
      .replace(/[^\p{L}\p{N}_-]+/gu, "-")
      .slice(0, 40) || "resource";
  let name = stem;
  for (let count = 2; taken.includes(name); count++) name = `${stem}-${count}`;
  return name;
}

export async function readSource(file: File, taken: string[]): Promise<Source> {
  checkSize(file);
  const name = nameOf(file, taken);
  const inSqlite = (content: Uint8Array | string): Source => {
    const { close, ...database } = openSqlite(name, content);
    return { options: { databases: [database] }, close };
  };
  if ((await file.slice(0, 15).text()) === "SQLite format 3") return inSqlite(new Uint8Array(await file.arrayBuffer()));
  const text = await file.text();
  if (text.trim() === "") throw new Error("it is empty");
  if (/\.sql$/i.test(file.name)) return inSqlite(text);
  if (/\.md$/i.test(file.name)) return { options: { skills: [text] } };

  const { mcp, connectors } = readToolSource(text, name) ?? {};
  if (mcp) return { options: { mcp: mcp.map((one) => ({ ...one, client: { ...one.client, callTool: echoCall } })) } };
  if (connectors) return { options: { connectors: connectors.map((one) => ({ ...one, fetch: echoRequest })) } };
  // Pasted text has no file name to go by.
  if (/^\s*---\s/.test(text)) return { options: { skills: [text] } };
  if (/\bcreate\s+table\b/i.test(text) && !isJson(text)) return inSqlite(text);
  // For broken JSON, the parser's complaint is the most useful one.
  if (isJson(text) && JSON.parse(text).mcpServers) {
    throw new Error("it says how to start servers, not what tools they have; add a server's reply to tools/list");
  }
  throw new Error("it is not an MCP tool list, an OpenAPI document, a SKILL.md or a SQLite database");
}
