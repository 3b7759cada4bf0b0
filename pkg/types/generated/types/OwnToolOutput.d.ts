/**
 * What a call produced.
 */
export type OwnToolOutput = {
    /**
     * For the model.
     */
    text: string;
    /**
     * The call was wrong, and the text says how to correct it.
     */
    isError: boolean;
    /**
     * The store key of an image or document that goes with the text.
     */
    attachment?: string;
};
