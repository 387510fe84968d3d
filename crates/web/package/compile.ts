/** Fetches and compiles a WebAssembly module. */

import { platform } from "./platform.js";
import type { ModuleSource } from "./types.js";

/** It does not stream, since that needs the host to know the file's media type. */
export async function compile(source: ModuleSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  return WebAssembly.compile(await platform.download(source));
}

/** Makes a function that loads a module only once. If that fails, its next call tries again. */
export function once(
  load: (source?: ModuleSource) => Promise<WebAssembly.Module>,
): (source?: ModuleSource) => Promise<WebAssembly.Module> {
  let loading: Promise<WebAssembly.Module> | undefined;
  return (source) => {
    loading ??= load(source).catch((error) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}
