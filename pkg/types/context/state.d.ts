/** A saved state, in the pieces that its owners take. */
interface Pieces {
    texts: [string, string][];
    catalog?: unknown;
    additions?: unknown;
    /** The core's. */
    state?: Uint8Array;
}
export declare function splitState(saved: unknown): Pieces;
export {};
