/**
 * How to keep a loaded skill or schema.
 */
export type Retain = {
    /**
     * What was loaded. Loading it again replaces the earlier copy.
     */
    title: string;
    /**
     * Tells the model how to load it again.
     */
    reload: string;
};
