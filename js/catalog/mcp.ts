// The differences between MCP clients.
import { isFields } from "../formats/shape.js";
import type { McpClient } from "./resources.js";

interface Request {
  signal: AbortSignal;
  timeout: number;
}

interface Notifying {
  transport?: { onmessage?: Handler | undefined } | undefined;
  fallbackNotificationHandler?: Handler | undefined;
}

type Handler = (message: { method?: string }, ...rest: unknown[]) => unknown;

export function listTools(client: McpClient, cursor: string | null, request: Request): unknown {
  // Version 2 would otherwise answer from its cache.
  return client.listTools(cursor === null ? undefined : { cursor }, { ...request, cacheMode: "refresh" });
}

export async function callTool(client: McpClient, name: string, input: unknown, request: Request, keep: Keep) {
  // Version 2 is `(params, options)`. Version 1 has an optional result schema between them.
  const rest = (client.callTool.length === 2 ? [request] : [undefined, request]) as never[];
  const result = await client.callTool({ name, arguments: input as Record<string, unknown> }, ...rest);
  if (!isFields(result) || !Array.isArray(result.content)) return result;
  const handles = new Map<unknown, string>();
  const content = result.content.map((block) => {
    const [source, key] = isFields(block?.resource) ? [block.resource, "blob"] : [block, "data"];
    if (typeof source?.[key] !== "string") return block;
    handles.set(source[key], keep(source[key]));
    const lightened = { ...source, [key]: handles.get(source[key]) };
    return source === block ? lightened : { ...block, resource: lightened };
  });
  // Structured content may repeat an attachment, whose base64 must not reach the model as text.
  const structured = JSON.stringify(result.structuredContent ?? null, (_, value) => handles.get(value) ?? value);
  const { isError, toolResult } = result;
  return { content, structuredContent: JSON.parse(structured), isError, toolResult };
}

/** Keeps an attachment's base64 out of the core, and returns a handle to it. */
export type Keep = (base64: string) => string;

/**
 * Calls `changed` when the server's tools change, and returns a function that stops that.
 *
 * A client has one handler for each notification, and the host may own it. So we listen on the
 * transport, and as the fallback, which still works after the client reconnects.
 */
export function watchTools(client: McpClient, changed: () => void): () => void {
  const notifying = client as Notifying;
  let listener: (() => void) | undefined = changed;
  let isPending = false;
  const before =
    (next: Handler | undefined): Handler =>
    (message, ...rest) => {
      if (message?.method === "notifications/tools/list_changed" && !isPending) {
        isPending = true;
        // After the client itself has seen the message, and once for both routes.
        queueMicrotask(() =>
          queueMicrotask(() => {
            isPending = false;
            listener?.();
          }),
        );
      }
      return next?.(message, ...rest);
    };
  if (!Object.isExtensible(client)) return () => {};
  const { transport } = notifying;
  if (transport?.onmessage) transport.onmessage = before(transport.onmessage);
  notifying.fallbackNotificationHandler = before(notifying.fallbackNotificationHandler);
  return () => {
    listener = undefined;
  };
}
