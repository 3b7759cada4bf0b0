import { run } from "./programs.js";

export default { fetch: async ({ url }) => Response.json(await run(url.split("/").at(-1))) };
