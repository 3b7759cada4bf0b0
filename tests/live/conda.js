import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";

/** The path of `program`, after installing the conda-forge package `name` below `prefix` if it is missing. */
export function fromConda(prefix, name, program) {
  const path = `${prefix}/bin/${program}`;
  if (existsSync(path)) return path;
  const action = existsSync(`${prefix}/conda-meta`) ? "install" : "create";
  const flags = ["--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"];
  execFileSync("micromamba", [action, ...flags, name], { stdio: ["ignore", "ignore", "inherit"] });
  return path;
}
