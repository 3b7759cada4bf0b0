// Writes docs/playground.png from the playground's built-in sample. CHROMIUM names the browser.
import { chromium } from "playwright-core";
import { build, preview } from "vite";

await build({ root: "www", logLevel: "warn" });
const server = await preview({ root: "www" });
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
try {
  const page = await browser.newPage({ viewport: { width: 1360, height: 1120 }, deviceScaleFactor: 1.5 });
  await page.goto(String(server.resolvedUrls?.local[0]));
  await page.getByRole("button", { name: "Original" }).first().waitFor();
  await page.locator("[aria-busy=false]").waitFor();
  await page.evaluate(() => document.fonts.ready);
  await page.screenshot({ path: "docs/playground.png", fullPage: true });
} finally {
  await browser.close();
  await server.close();
}
