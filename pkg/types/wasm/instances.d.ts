/**
 * The running instance of each module. A trap can leave one damaged, so all are then forgotten:
 * whatever already uses an instance keeps it, and whatever is created later starts a fresh one.
 */
export declare const instances: Map<string, unknown>;
