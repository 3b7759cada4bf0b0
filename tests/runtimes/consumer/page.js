import { run } from "./programs.js";

globalThis.run = run;
