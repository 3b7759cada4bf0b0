import type { Catalog } from "../catalog/catalog.js";
import type { CatalogOptions } from "../catalog/resources.js";
import type { Surface } from "../catalog/view.js";
/** Sends every definition and every skill in full. */
export declare const EAGER: {
    readonly skill_tool_mode: "inline";
    readonly connector_tool_mode: "legacy";
    readonly database_tool_mode: "legacy";
    readonly mcp_tool_mode: "legacy";
    readonly react_tool_selection_threshold: number;
};
/**
 * A catalog of what `text` holds, or nothing if that is neither a tool list nor an OpenAPI document.
 * `name` is for a source that does not name itself.
 */
export declare function readToolSource(text: string, name?: string): CatalogOptions | undefined;
/** The `o200k_base` tokens of a surface's system text, and of its definitions as JSON. */
export declare function surfaceCost({ system, tools }: Surface): Promise<number>;
/** What a catalog adds to every request, sent eagerly and by default. */
export declare function catalogCost(catalog: Catalog): Promise<{
    eager: number;
    progressive: number;
}>;
