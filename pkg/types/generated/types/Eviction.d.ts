/**
 * A conversation that is to leave memory.
 */
export type Eviction = {
    /**
     * Its place among the members.
     */
    index: number;
    /**
     * Nothing can reach its archive again.
     */
    isOrphan: boolean;
};
