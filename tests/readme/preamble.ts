// What the README's snippets use without defining it.
import { DatabaseSync } from "node:sqlite";
import Anthropic from "@anthropic-ai/sdk";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { Model } from "contextfold";

declare global {
  var skillMarkdown: string;
  var openapi: object;
  var token: string;
  var db: DatabaseSync;
  var mcpClient: Client;
  var models: Model<Anthropic.MessageCreateParamsNonStreaming, Anthropic.Message>[];
  var messages: Anthropic.MessageParam[];
}

globalThis.skillMarkdown = "---\nname: refunds\ndescription: How to refund an order\n---\nAsk for the receipt.";
globalThis.openapi = {
  openapi: "3.1.0",
  servers: [{ url: process.env.ANTHROPIC_BASE_URL }],
  paths: { "/orders": { get: { operationId: "listOrders" } } },
};
globalThis.token = "none";

globalThis.db = new DatabaseSync(":memory:");
db.exec("CREATE TABLE sales (total INTEGER)");

const server = new McpServer({ name: "files", version: "1" });
server.registerTool("list_files", {}, () => ({ content: [] }));
const [near, far] = InMemoryTransport.createLinkedPair();
globalThis.mcpClient = new Client({ name: "readme", version: "1" });
await Promise.all([server.connect(far), mcpClient.connect(near)]);

const client = new Anthropic();
globalThis.models = [{ id: "claude-sonnet-4-5", call: (request) => client.messages.create(request) }];
globalThis.messages = [{ role: "user", content: "What did we sell?" }];
