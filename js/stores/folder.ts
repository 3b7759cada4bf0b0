import { randomUUID } from "node:crypto";
import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { expect } from "../error.js";
import type { Store } from "./store.js";

const ENDING = ".json";
/** File systems allow 255 bytes in a name, so a longer one goes on in a subfolder. */
const FULL_NAME = /.{200}(?=.)/g;

/** Keeps archives in a folder, one file for each text, readable only by their owner. */
export function folderStore(path: string | URL): Required<Store> {
  expect(path instanceof URL || (typeof path === "string" && path !== ""), "path", "the path of a folder");
  const folder = path instanceof URL ? fileURLToPath(path) : resolve(path);
  const fileOf = (key: string): string => join(folder, nameOf(key).replace(FULL_NAME, "$&/") + ENDING);

  return {
    get: (key) => readFile(fileOf(key), "utf8").then(JSON.parse, ignoreMissing),
    async set(key, text) {
      await mkdir(dirname(fileOf(key)), { recursive: true, mode: 0o700 });
      const draft = `${fileOf(key)}.${randomUUID()}`;
      try {
        // As JSON, half a surrogate pair survives the trip through UTF-8.
        await writeFile(draft, JSON.stringify(text), { mode: 0o600, flush: true });
        await rename(draft, fileOf(key));
      } catch (error) {
        await rm(draft, { force: true });
        throw error;
      }
    },
    delete: (key) => rm(fileOf(key), { force: true }),
    async keys(prefix) {
      const paths = (await readdir(folder, { recursive: true }).catch(ignoreMissing)) ?? [];
      const names = paths.map((path) => path.replaceAll(sep, ""));
      const start = nameOf(prefix);
      return names.filter((name) => name.startsWith(start) && name.endsWith(ENDING)).map(keyOf);
    },
  };
}

/** No key can leave the folder, or collide with another on a file system that ignores case. */
const nameOf = (key: string): string =>
  key.replace(/[^a-z0-9-]/g, (unit) => `_${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

const keyOf = (name: string): string =>
  name.slice(0, -ENDING.length).replace(/_(.{4})/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));

function ignoreMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}
