import assert from "node:assert/strict";
import { registerHooks } from "node:module";

// The adapter imports "ai" too, and must get the same version as the tests.
registerHooks({ resolve: (specifier, context, next) => next(specifier.replace(/^ai(?=$|\/)/, "ai-6"), context) });
assert.match(import.meta.resolve("ai"), /ai-6/);

const { suite } = await import("./ai-sdk-suite.js");
suite("ai 6");
