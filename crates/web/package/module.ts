/** Loads the solver's WebAssembly module, and keeps it for workers. */

import instantiate from "../generated/npuzzle.js";
import { compile, once } from "./compile.js";
import type { ModuleSource } from "./types.js";

export const loaded = /* @__PURE__ */ once(async (source) => {
  const module = await compile(source ?? new URL("npuzzle_bg.wasm", import.meta.url));
  await instantiate({ module_or_path: module });
  return module;
});

/**
 * Loads the module. In a browser, await this once before any call that is not itself awaited.
 *
 * @param source Where `npuzzle_bg.wasm` is, if it is not beside this file; or the compiled module.
 */
export async function init(source?: ModuleSource): Promise<void> {
  await loaded(source);
}
