// Turns `glue:NAME` into a function that makes a fresh copy of a module's generated bindings, since
// each copy can serve only one instance.
import { readFileSync } from "node:fs";
import { type Plugin, transform } from "esbuild";

export const glue: Plugin = {
  name: "glue",
  setup(builder) {
    builder.onResolve({ filter: /^glue:/ }, ({ path }) => ({ namespace: "glue", path: path.slice("glue:".length) }));
    builder.onLoad({ filter: /./, namespace: "glue" }, async ({ path }) => {
      const { code } = await transform(readFileSync(`js/generated/${path}.js`), { format: "iife", globalName: "glue" });
      return { contents: `export default function () {\n${code}\nreturn glue;\n}` };
    });
  },
};
