import type { Picker } from "./Picker.js";
import type { ResourceKind } from "./ResourceKind.js";
import type { Verdict } from "./Verdict.js";
import type { JsonValue } from "./serde_json/JsonValue.js";
/**
 * Something that the host may want to record.
 */
export type CatalogEvent = {
    "type": "audit";
    outcome: Verdict;
    status: number | null;
    /**
     * The kind of resource.
     */
    kind: ResourceKind;
    /**
     * Its name. For a built-in tool, the tool's own.
     */
    resource: string;
    /**
     * The inner tool or action, by the name that it was given.
     */
    tool: string;
    /**
     * Its arguments, already validated.
     */
    input: JsonValue;
} | {
    "type": "tools_loaded";
    tools: Array<string>;
    by: Picker;
} | {
    "type": "skill_loaded";
    skill: string;
} | {
    "type": "resource_unavailable";
    kind: ResourceKind;
    resource: string;
    problem: string;
} | {
    "type": "resource_flawed";
    kind: ResourceKind;
    resource: string;
    problem: string;
} | {
    "type": "callback_failed";
    callback: string;
    problem: string;
};
