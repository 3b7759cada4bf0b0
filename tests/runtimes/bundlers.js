// The bundlers that the checkout already has. None is configured, beyond where to read and listen.
import { join } from "node:path";
import { afterEach, test } from "node:test";
import * as esbuild from "esbuild";
import * as vite from "vite";
import { serve } from "../support/browser.js";
import { temporaryFolder } from "../support/folder.js";

export const IN_A_BROWSER = ["main", "replay", "slim-url", "indexeddb"];
export const ON_A_SERVER = ["main", "replay", "slim-file", "folder"];

/** Adds a test for each bundler, with `more` programs beside the usual ones. */
export function testBundlers(consumer, ...more) {
  const project = { root: consumer.root, configFile: false, logLevel: "error" };
  // Vite leaves this set, for the next tool to inherit.
  afterEach(() => delete process.env.NODE_ENV);

  test("Vite's development server", async (t) => {
    consumer.use(...IN_A_BROWSER, ...more);
    const server = await vite.createServer({ ...project, server: { host: "127.0.0.1", port: 0 } });
    t.after(() => server.close());
    await server.listen();
    await consumer.expectOfPage(t, server.resolvedUrls.local[0]);
  });

  test("a Vite build", async (t) => {
    consumer.use(...IN_A_BROWSER, ...more);
    await vite.build(project);
    await consumer.expectOfPage(t, await serve(t, consumer.path("dist")));
  });

  for (const [format, extension] of Object.entries({ esm: "mjs", cjs: "cjs" })) {
    test(`an esbuild server bundle, as ${format}`, async (t) => {
      consumer.use("main", "replay", "folder", ...more);
      // Away from node_modules, the bundle has only what is inside it.
      const outfile = join(temporaryFolder(t), `server.${extension}`);
      await esbuild.build({
        entryPoints: [consumer.path("server.js")],
        outfile,
        bundle: true,
        platform: "node",
        format,
      });
      await consumer.expectOfCommand(process.execPath, outfile);
    });
  }
}
