/**
 * A name and what it is for.
 */
export type Brief = {
    /**
     * The name.
     */
    name: string;
    /**
     * What it is for.
     */
    description: string;
};
