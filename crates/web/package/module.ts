/** Loads the WebAssembly module, and keeps it for workers. */

import instantiate from "../generated/npuzzle.js";

let loading: Promise<WebAssembly.Module> | undefined;

/**
 * Loads the module. In a browser, await this once before any call that is not itself awaited.
 *
 * @param source Where `npuzzle_bg.wasm` is, if it is not beside this file; or the compiled module.
 */
export async function init(source?: string | URL | WebAssembly.Module): Promise<void> {
  await loaded(source);
}

/** A load that failed is tried again by the next call. */
export function loaded(source?: string | URL | WebAssembly.Module): Promise<WebAssembly.Module> {
  loading ??= load(source ?? new URL("npuzzle_bg.wasm", import.meta.url)).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function load(source: string | URL | WebAssembly.Module): Promise<WebAssembly.Module> {
  const module = source instanceof WebAssembly.Module ? source : await compile(source as string);
  await instantiate({ module_or_path: module });
  return module;
}

/** It does not stream, since that needs the host to know this file's media type. */
async function compile(address: string): Promise<WebAssembly.Module> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${response.url} could not be fetched (${response.status})`);
  return WebAssembly.compile(await response.arrayBuffer());
}
