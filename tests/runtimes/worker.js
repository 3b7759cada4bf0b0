import * as contextfold from "contextfold";
import { compactAndRestore } from "./scenario.js";

export default { fetch: async () => Response.json(await compactAndRestore(contextfold)) };
