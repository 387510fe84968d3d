/** Gets and compiles a WebAssembly module. */

import { platform } from "./platform.js";
import type { ModuleSource } from "./types.js";

/**
 * Our own copy of a module is gzip in base 64, inside a script. Tools differ in what they do with a
 * `.wasm` file, but all follow an import. With the gzip, the script is no larger to download.
 */
async function unpack(packed: string): Promise<ArrayBuffer> {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  const plain = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(plain).arrayBuffer();
}

/** Compiles the module at `source`, or with none, the one that is imported as `packed`. */
export async function compile(
  source: ModuleSource | undefined,
  packed: () => Promise<{ default: string }>,
): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (!source) return WebAssembly.compile(await unpack((await packed()).default));
  // It does not stream, since that needs the host to know the file's media type.
  const bytes = await platform.download(source);
  // Many servers answer a wrong address with the site's first page.
  if (String.fromCharCode(...bytes.subarray(0, 4)) !== "\0asm") {
    throw new Error(`what is at ${source} is not a WebAssembly module`);
  }
  return WebAssembly.compile(bytes);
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
