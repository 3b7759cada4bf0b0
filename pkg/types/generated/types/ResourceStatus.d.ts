import type { ResourceKind } from "./ResourceKind.js";
/**
 * How one resource stands.
 */
export type ResourceStatus = {
    /**
     * Its kind.
     */
    kind: ResourceKind;
    /**
     * Its name.
     */
    name: string;
    /**
     * The names of its tools, actions or tables.
     */
    members: Array<string>;
    /**
     * Why it cannot be reached.
     */
    problem: string | null;
};
