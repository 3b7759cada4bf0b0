import { type CallOptions } from "../abort.js";
import type { ToolCall } from "../context/tools.js";
import type { ToolResult } from "../formats/format.js";
import type { OwnTool } from "../generated/types/OwnTool.js";
import type { Retain } from "../generated/types/Retain.js";
/** The catalog's part of a request, in no provider's format. */
export interface Surface {
    tools: {
        name: string;
        description: string;
        inputSchema: OwnTool["inputSchema"];
    }[];
    /** To add to the system prompt. It is empty when there is nothing to add. */
    system: string;
    /** The names of the meta-tools among `tools`. */
    metaTools: string[];
}
/** What bounds the tools of one request. */
interface Occasion {
    contextWindow?: number | undefined;
    /** How many more tools the provider would accept. */
    slots?: number | undefined;
    /** The tools that the request's tool choice names. They are always sent. */
    forced?: string[] | undefined;
}
/** One agent's sight of a catalog. A context has its own; you need one only without a context. */
export interface CatalogView {
    /** What to send, given the user's newest request. It is the same object until something changes. */
    prepare(request?: string, options?: CallOptions & Occasion): Promise<Surface>;
    handles(name: string): boolean;
    /** Every name that `handles` accepts. */
    toolNames(): string[];
    /** Answers a call. `retain` marks a loaded skill or schema, which is worth keeping in view. */
    callTool(call: ToolCall, options?: CallOptions & {
        replyTokens?: number;
    }): Promise<ToolResult & {
        retain?: Retain;
    }>;
    /** Plain JSON, to pass as the `state` option later. */
    state(): object;
    dispose(): void;
}
export {};
