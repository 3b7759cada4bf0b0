import type { HttpRequest } from "../generated/types/HttpRequest.js";
import type { Keep } from "./mcp.js";
import type { Connector } from "./resources.js";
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
