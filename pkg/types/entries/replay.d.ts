import "contextfold";
export * from "./slim-replay.js";
