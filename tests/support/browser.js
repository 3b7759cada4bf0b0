import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { chromium } from "playwright-core";

const TYPES = {
  ".js": "text/javascript",
  ".html": "text/html",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Serves a folder on loopback until the test ends. A missing index.html is a blank page. */
export async function serve(t, root) {
  const server = createServer(async ({ url }, response) => {
    const path = normalize(new URL(url, "http://localhost").pathname.replace(/\/$/, "/index.html"));
    const content = await readFile(join(root, path)).catch(() => path === "/index.html" && "<!doctype html>");
    response.writeHead(content ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(content || "");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Starts headless Chromium until the test ends. */
export async function launch(t) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-quic"] });
  t.after(() => browser.close());
  return browser;
}
