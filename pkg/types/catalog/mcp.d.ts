import type { McpClient } from "./resources.js";
interface Request {
    signal: AbortSignal;
    timeout: number;
}
export declare function listTools(client: McpClient, cursor: string | null, request: Request): unknown;
export declare function callTool(client: McpClient, name: string, input: unknown, request: Request, keep: Keep): Promise<unknown>;
/** Keeps an attachment's base64 out of the core, and returns a handle to it. */
export type Keep = (base64: string) => string;
/**
 * Calls `changed` when the server's tools change, and returns a function that stops that.
 *
 * A client has one handler for each notification, and the host may own it. So we listen on the
 * transport, and as the fallback, which still works after the client reconnects.
 */
export declare function watchTools(client: McpClient, changed: () => void): () => void;
export {};
