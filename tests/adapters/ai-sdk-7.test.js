import { suite } from "./ai-sdk-suite.js";

suite("ai 7");
