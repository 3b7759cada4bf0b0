/**
 * What the host read from the request body, besides its messages.
 */
export type Request = {
    /**
     * The model that the body names.
     */
    model?: string;
    /**
     * The output limit that the body asks for.
     */
    outputLimit?: number;
    /**
     * The thinking budget that it states.
     */
    thinking?: number;
    /**
     * A thinking budget that the host's client adds to that limit, when it calls Claude.
     */
    addedThinking?: number;
    /**
     * The header holds `restore_tool_result`, so it is not the caller's own.
     */
    offersRestore: boolean;
    /**
     * Set when a catalog is to add tools: how many others the body has.
     */
    toolsBesideCatalog?: number;
    /**
     * Compact even below the threshold.
     */
    force: boolean;
};
