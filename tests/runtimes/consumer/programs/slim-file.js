import { readFile } from "node:fs/promises";
import * as contextfold from "contextfold/slim";
import { exercise } from "../scenario.js";

const file = (name) => () => readFile(new URL(import.meta.resolve(`contextfold/${name}.wasm`)));
contextfold.provideWasm({ core: file("core"), o200k_base: file("o200k_base"), sql: file("sql") });

export default () => exercise(contextfold);
