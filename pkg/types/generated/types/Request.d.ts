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
     * The header holds `restore_tool_result`, so it is not the caller's own.
     */
    offersRestore: boolean;
    /**
     * Compact even below the threshold.
     */
    force: boolean;
};
