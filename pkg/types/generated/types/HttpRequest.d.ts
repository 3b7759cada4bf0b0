/**
 * A request, ready for `fetch`.
 */
export type HttpRequest = {
    /**
     * In upper case.
     */
    method: string;
    /**
     * Absolute, with its query.
     */
    url: string;
    /**
     * Names and values.
     */
    headers: Array<[string, string]>;
    /**
     * The encoded body.
     */
    body: string | null;
};
