/** Loads the solver's WebAssembly module, and keeps it for workers. */

import instantiate, { initSync } from "../generated/npuzzle.js";
import { compile, once } from "./compile.js";
import type { ModuleSource } from "./types.js";

let isReady = false;

export const loaded = /* @__PURE__ */ once(async (source) => {
  const module = await compile(source, () => import("./solver-packed.js"));
  await instantiate({ module_or_path: module });
  isReady = true;
  return module;
});

/** For Node and for workers. Some browsers forbid it on a page's own thread. */
export function loadAtOnce(module: WebAssembly.Module): void {
  initSync({ module });
  isReady = true;
}

export function requireLoaded(): void {
  if (!isReady) throw new Error("npuzzle is not loaded yet: put `await init()` before this call");
}

/**
 * Loads the module. In a browser, await this once before any call that is not itself awaited.
 *
 * @param source Where `npuzzle_bg.wasm` is, if you host it yourself; or the compiled module.
 */
export async function init(source?: ModuleSource): Promise<void> {
  await loaded(source);
}
