import "contextfold";
export * from "./slim-langchain.js";
