export declare const number: (value: number) => string;
/** Lays out rows under a heading row. Columns of numbers are aligned right. */
export declare function table(rows: (string | number)[][]): string;
