// A panic in WebAssembly has nowhere to write, and ends in a trap. Trapping at once behaves the same,
// and lets the optimiser drop the code that words the message and the arguments at every call.
import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";

const PANICS = /^core(\[\w+\])?::(panicking::|cell::panic_|(option|result)::\w+_failed|(str|slice)::.*_fail)/;

/** Rewrites a module that still has its names. */
export function trapOnPanic(path: string): void {
  const module = binaryen.readBinary(readFileSync(path));
  const functions = Array.from({ length: module.getNumFunctions() }, (_, index) =>
    binaryen.getFunctionInfo(module.getFunctionByIndex(index)),
  );
  const panics = functions.filter(({ name }) => PANICS.test(name));
  if (panics.length === 0) throw new Error(`${path} names no panicking function: has the compiler renamed them?`);
  for (const { name, params, results } of panics) {
    module.removeFunction(name);
    module.addFunction(name, params, results, [], module.unreachable());
  }
  binaryen.setDebugInfo(true);
  writeFileSync(path, module.emitBinary());
  module.dispose();
}
