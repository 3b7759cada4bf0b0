/**
 * Tokens by what they are spent on.
 */
export type Breakdown = {
    /**
     * The system prompt and any later system messages.
     */
    system: number;
    /**
     * Tool definitions.
     */
    tools: number;
    /**
     * What the user wrote.
     */
    user: number;
    /**
     * What the model wrote.
     */
    assistant: number;
    /**
     * The model's thinking.
     */
    reasoning: number;
    /**
     * Call arguments, or their stubs.
     */
    toolCalls: number;
    /**
     * Tool results, or their stubs.
     */
    toolResults: number;
    /**
     * Images and documents.
     */
    media: number;
    /**
     * Summaries, digests, pins and other re-attached state.
     */
    notes: number;
};
