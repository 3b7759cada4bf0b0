import "contextfold";
export * from "./slim-ai-sdk.js";
