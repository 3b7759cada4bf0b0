import { DurableObject } from "cloudflare:workers";
import { durableObjectStore } from "contextfold/stores/durable-object";
import { brokenRules } from "./contract.js";

export class Checked extends DurableObject {
  check() {
    return brokenRules(() => durableObjectStore(this.ctx.storage));
  }
}

export default { fetch: async (_, env) => Response.json(await env.CHECKED.getByName("one").check()) };
