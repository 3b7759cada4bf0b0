/**
 * The keys in the store that a saved state points to.
 */
export type ArchiveKeys = {
    /**
     * What they all start with, and no other conversation's.
     */
    prefix: string;
    /**
     * Those that the state lists.
     */
    known: Array<string>;
};
