import type { CallbackOptions, MaybePromise } from "../abort.js";
import type { Untyped } from "../context/options.js";
import type { Dialect } from "../generated/types/Dialect.js";
import type { CatalogEvent } from "./events.js";
/** A JSON Schema, of any draft from 4 to 2020-12. */
export type JsonSchema = object;
export interface CatalogOptions {
    tools?: readonly Tool[] | undefined;
    /** The text of a `SKILL.md`, or a skill in parts. */
    skills?: readonly (string | Skill)[] | undefined;
    connectors?: readonly Connector[] | undefined;
    databases?: readonly Database[] | undefined;
    mcp?: readonly McpServer[] | undefined;
    knowledgeBases?: readonly KnowledgeBase[] | undefined;
    agents?: readonly Agent[] | undefined;
    /** Told of each server or database that cannot be listed. Conversations have their own `onEvent`. */
    onEvent?: ((event: CatalogEvent) => unknown) | undefined;
}
interface Named {
    name: string;
    /** What it is for. The model chooses by the first 120 characters. */
    description?: string | undefined;
}
interface Remote extends Named {
    /** How long one call may take. Default: 60 seconds, and 15 for listing tools or tables. */
    timeoutMs?: number | undefined;
}
/** A tool that you run yourself. */
export interface Tool extends Named {
    inputSchema?: JsonSchema | undefined;
    /** For a context's `categories`. Default: `"general"`. */
    category?: string | undefined;
    /** Gets validated arguments. The model is shown a string as it is, any other result as JSON, and what you throw. */
    execute(input: Untyped, options: CallbackOptions): unknown;
}
export type Skill = ({
    markdown: string;
} | (Named & {
    content: string;
})) & {
    /** Returned with the instructions. */
    script?: string | undefined;
    /** Further files by path, which the model may ask for. No other path can be read. */
    files?: Record<string, string | ((options: CallbackOptions) => MaybePromise<string>)> | undefined;
};
/** An HTTP API, from `openapi`, `actions` or both. */
export interface Connector extends Remote {
    /** An OpenAPI 3 or Swagger 2 document: JSON or YAML text, or an object. */
    openapi?: string | object | undefined;
    actions?: readonly Action[] | undefined;
    /** Where every request goes, with any base path such as `/v2`. Default: the document's first server. */
    baseUrl?: string | undefined;
    /** A function is called before each request, so it can refresh a token. */
    auth?: Auth | ((options: CallbackOptions) => MaybePromise<Auth>) | undefined;
    /** Other origins to which a redirect is followed, always without credentials. */
    redirectOrigins?: readonly string[] | undefined;
    fetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined;
}
export type Auth = Credential | readonly Credential[];
export type Credential = {
    type: "bearer";
    token: string;
} | {
    type: "basic";
    username: string;
    password?: string;
} | {
    type: "apiKey";
    name: string;
    value: string;
    in?: "header" | "query" | "cookie";
} | {
    type: "headers";
    headers: Record<string, string> | Headers;
};
/** A hand-written operation. */
export interface Action extends Named {
    /** Default: `GET`. */
    method?: string;
    /** Such as `/pets/{id}`. A placeholder needs no entry in `parameters`. */
    path: string;
    parameters?: readonly {
        name: string;
        in?: "path" | "query" | "header" | "cookie";
        description?: string;
        required?: boolean;
        schema?: JsonSchema;
        style?: "form" | "simple" | "label" | "matrix" | "spaceDelimited" | "pipeDelimited" | "deepObject" | "json";
        explode?: boolean;
    }[];
    /** The schema of the request body, which the model passes as the argument `body`. */
    body?: JsonSchema;
    bodyOptional?: boolean;
    /** Default: `application/json`. */
    contentType?: string;
}
export interface Database extends Remote {
    dialect: Dialect;
    /** Runs one statement, and resolves to its rows as objects. */
    query(sql: string, options: CallbackOptions): MaybePromise<readonly object[]>;
    /** The most rows that a query returns. Default: 100. */
    rowLimit?: number | undefined;
    /** `false` lets any statement through. */
    readOnly?: boolean | undefined;
    /** Further functions that you know to change nothing. */
    allowFunctions?: readonly string[] | undefined;
    /** By `table` or `table.column`, in place of the database's own comments. */
    descriptions?: Record<string, string> | undefined;
}
export interface McpServer extends Remote {
    /** A connected client. It stays yours to close. */
    client: McpClient;
}
/** What is used of `Client`, from `@modelcontextprotocol/sdk` or `@modelcontextprotocol/client`. */
export interface McpClient {
    listTools(params?: {
        cursor: string;
    }, options?: object): MaybePromise<unknown>;
    callTool(params: {
        name: string;
        arguments: Record<string, unknown>;
    }, ...rest: never[]): MaybePromise<unknown>;
}
export interface KnowledgeBase extends Named {
    search(query: string, options: CallbackOptions): unknown;
}
export interface Agent extends Named {
    /** Carries out a task, and returns the answer. */
    call(task: string, options: CallbackOptions): unknown;
}
export {};
