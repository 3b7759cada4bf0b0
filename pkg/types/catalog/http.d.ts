import type { HttpRequest } from "../generated/types/HttpRequest.js";
import type { Keep } from "./mcp.js";
import type { Auth, Connector } from "./resources.js";
/** Credentials that JSON can carry. It would make a `Headers` empty, and the request would go without them. */
export declare function credentialsOf(auth: Auth | undefined): unknown[];
export declare function send(connector: Connector, { request, secrets }: {
    request: HttpRequest;
    secrets: string[];
}, signal: AbortSignal, keep: Keep): Promise<{
    withheld: boolean;
    data?: undefined;
    status: number;
    contentType: string;
    redirect: {
        url: string;
        origin: string;
        isSameOrigin: boolean;
    } | undefined;
} | {
    withheld?: undefined;
    data: string;
    status: number;
    contentType: string;
    redirect: {
        url: string;
        origin: string;
        isSameOrigin: boolean;
    } | undefined;
} | {
    text: string;
    status: number;
    contentType: string;
    redirect: {
        url: string;
        origin: string;
        isSameOrigin: boolean;
    } | undefined;
}>;
