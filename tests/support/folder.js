import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** An empty folder that lasts until the test ends. */
export function temporaryFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "contextfold-"));
  t.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}
