/**
 * Where one conversation stands.
 */
export type PoolMember = {
    /**
     * Requests reach it by its id, rather than by their history.
     */
    isNamed: boolean;
    /**
     * It is an inner agent's, and its conversation has another member.
     */
    isSpare: boolean;
    /**
     * Its calls in flight, and the calls to our tools that it has yet to answer.
     */
    pending: number;
    /**
     * How many messages its last request had.
     */
    length: number;
};
