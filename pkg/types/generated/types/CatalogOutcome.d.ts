import type { CatalogMedia } from "./CatalogMedia.js";
import type { Retain } from "./Retain.js";
/**
 * What the model is told.
 */
export type CatalogOutcome = {
    /**
     * The reply.
     */
    text: string;
    /**
     * Whether the call failed, in which case the text says why.
     */
    isError: boolean;
    /**
     * Images and other attachments.
     */
    media: Array<CatalogMedia>;
    /**
     * Set when the reply is working knowledge that should outlive compaction.
     */
    retain: Retain | null;
};
