/**
 * Where a part is.
 */
export type Position = {
    /**
     * The index of its message.
     */
    message: number;
    /**
     * Its index within that message.
     */
    part: number;
};
