export declare const LIMITS: {
    /** In one request. */
    messages: number;
    /** Characters of options, a saved state or a catalog, as JSON. */
    json: number;
    /** Characters of one tool definition, pin or summary. No window holds as many. */
    text: number;
};
export declare function checkLimit(size: number, limit: number, field: string, unit?: string): void;
