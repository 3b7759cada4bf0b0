import type { ResourceKind } from "./ResourceKind.js";
/**
 * A tool that a search found.
 */
export type SearchHit = {
    /**
     * The tool's name, as it was given.
     */
    name: string;
    /**
     * What it does.
     */
    description: string;
    /**
     * The kind of resource that holds it.
     */
    kind: ResourceKind;
    /**
     * That resource's name. For a built-in tool, the tool's own.
     */
    resource: string;
};
