import * as contextfold from "contextfold/slim";
import { exercise } from "../scenario.js";

contextfold.provideWasm({
  core: new URL("contextfold/core.wasm", import.meta.url),
  o200k_base: new URL("contextfold/o200k_base.wasm", import.meta.url),
  sql: new URL("contextfold/sql.wasm", import.meta.url),
});

export default () => exercise(contextfold);
