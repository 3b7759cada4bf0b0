// Not every runtime can load the embedded modules, so this entry leaves that to the package's own.
import "contextfold";

export * from "./slim-ai-sdk.js";
