import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const root = process.env.CONTEXTFOLD_DATA;

/** Test options that skip a test when the third-party data is absent. */
export const needsData = { skip: !root && "set CONTEXTFOLD_DATA to the test data folder" };

export const dataPath = (...path) => join(root, ...path);
export const readData = (...path) => readFileSync(dataPath(...path), "utf8");

/** The files below a data folder whose names end in `ending`, or none without the data. */
export function listData(folder, ending) {
  if (!root) return [];
  const names = readdirSync(dataPath(folder), { recursive: true });
  return names
    .filter((name) => name.endsWith(ending))
    .sort()
    .map((name) => join(folder, name));
}
