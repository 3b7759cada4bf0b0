/** Runs the command line, and returns its exit status. */
export declare function main(args: string[]): Promise<number>;
