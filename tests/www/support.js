import assert from "node:assert/strict";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { build } from "vite";
import { launch, serve } from "../support/browser.js";

export const MARKUP = '<img src="/forged" onerror="document.title = 1"><b id="forged">bold</b>';

const outDir = await mkdtemp(join(tmpdir(), "contextfold-"));
after(() => rm(outDir, { recursive: true }));
await build({ root: "www", logLevel: "warn", build: { outDir, emptyOutDir: true } });
const site = await serve({ after }, outDir);
const browser = await launch({ after });

/** Opens a view. The test fails on a script error, or on a request to anywhere but the site and `allowed`. */
export async function visit(t, name, { allowed = site, before, ...options } = {}) {
  const page = await browser.newPage(options);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    if (![site, allowed].some((origin) => request.url().startsWith(`${origin}/`))) faults.push(request.url());
  });
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  if (before) await page.addInitScript(before);
  await page.goto(`${site}/#${name.toLowerCase()}`);
  const view = page.getByRole("main", { name });
  return {
    page,
    view,
    region: (name) => view.getByRole("region", { name }),
    press: (name) => view.getByRole("button", { name, exact: true }).first().click(),
    sees: (text) => view.getByText(text).first().waitFor(),
    alert: (text) => view.getByRole("alert").filter({ hasText: text }).waitFor(),
    settled: () => view.locator("[aria-busy=false]").waitFor(),
    stat: async (label) =>
      Number((await view.locator(`dt:text-is("${label}") + dd strong`).innerText()).replace(/[$,]/g, "")),
    /** Takes contents by file name. */
    choose: (files) =>
      view
        .locator("input[type=file]")
        .setInputFiles(
          Object.entries(files).map(([name, data]) => ({ name, mimeType: "", buffer: Buffer.from(data) })),
        ),
    async paste(text) {
      await this.press("Paste");
      await view.getByRole("textbox", { name: "Pasted text" }).fill(text);
      await this.press("Load");
    },
    async hasNoForgery() {
      assert.equal(await page.locator('#forged, [src="/forged"]').count(), 0);
    },
  };
}
