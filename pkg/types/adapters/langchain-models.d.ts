import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
export declare function idOf(model: object): string;
export declare const limitOf: (model: object) => number | undefined;
export declare const describeModel: (model: BaseChatModel) => {
    model: BaseChatModel<import("@langchain/core/language_models/chat_models").BaseChatModelCallOptions, import("langchain").AIMessageChunk<import("@langchain/core/messages").MessageStructure<import("@langchain/core/messages").MessageToolSet>>>;
    id: string;
    maxOutputTokens: number | undefined;
};
export declare function withOutputLimit(given: BaseChatModel, tokens: number | undefined): Promise<BaseChatModel>;
