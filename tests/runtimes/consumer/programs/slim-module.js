import core from "contextfold/core.wasm";
import o200k_base from "contextfold/o200k_base.wasm";
import * as contextfold from "contextfold/slim";
import sql from "contextfold/sql.wasm";
import { exercise } from "../scenario.js";

contextfold.provideWasm({ core, o200k_base, sql });

export default () => exercise(contextfold);
