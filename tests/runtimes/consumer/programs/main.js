import * as contextfold from "contextfold";
import { exercise } from "../scenario.js";

export default () => exercise(contextfold);
