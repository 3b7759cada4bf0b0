import type { Brief } from "./Brief.js";
import type { CatalogEvent } from "./CatalogEvent.js";
import type { HttpRequest } from "./HttpRequest.js";
import type { InnerCall } from "./InnerCall.js";
import type { SqlCheck } from "./SqlCheck.js";
import type { JsonValue } from "./serde_json/JsonValue.js";
/**
 * One step for the host to perform. Each variant says what to reply.
 * A variant that has no `timeout_ms` field gets the host's own limit for callbacks.
 */
export type CatalogEffect = {
    "type": "runTool";
    tool: string;
    input: JsonValue;
} | {
    "type": "searchKnowledge";
    name: string;
    query: string;
} | {
    "type": "callAgent";
    name: string;
    task: string;
} | {
    "type": "readSkillFile";
    skill: string;
    path: string;
} | {
    "type": "credentials";
    connector: string;
    timeoutMs: number;
} | {
    "type": "http";
    connector: string;
    request: HttpRequest;
    secrets: Array<string>;
    timeoutMs: number;
} | {
    "type": "checkSql";
    check: SqlCheck;
} | {
    "type": "query";
    database: string;
    sql: string;
    mayWrite: boolean;
    timeoutMs: number;
} | {
    "type": "listTools";
    server: string;
    cursor: string | null;
    timeoutMs: number;
} | {
    "type": "relist";
    server: string;
    timeoutMs: number;
} | {
    "type": "callTool";
    server: string;
    tool: string;
    input: JsonValue;
    timeoutMs: number;
} | {
    "type": "approve";
    call: InnerCall;
    timeoutMs: number | null;
} | {
    "type": "select";
    prompt: string;
    request: string;
    tools: Array<Brief>;
    max: number;
    timeoutMs: number;
} | {
    "type": "rank";
    query: string;
    tools: Array<Brief>;
    limit: number;
    timeoutMs: number;
} | {
    "type": "emit";
    event: CatalogEvent;
};
