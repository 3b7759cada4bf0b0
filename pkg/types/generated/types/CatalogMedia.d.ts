/**
 * An attachment.
 */
export type CatalogMedia = {
    /**
     * Such as `image/png`.
     */
    mediaType: string;
    /**
     * Whatever the host put in its reply: base64, or a handle to bytes that it kept.
     */
    data: string;
};
