/** Under Node the solver's module is loaded on import, so `init` need not be called. */

import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import { gunzipSync } from "node:zlib";
import { init, loadAtOnce } from "./module.js";
import { platform, type Thread } from "./platform.js";
import packed from "./solver-packed.js";

const module = new WebAssembly.Module(gunzipSync(Buffer.from(packed, "base64")));
loadAtOnce(module);
void init(module);

/** Gives Node's threads the two names by which a browser's talk. */
const PRELUDE = `
const { parentPort } = require("node:worker_threads");
globalThis.postMessage = (report) => parentPort.postMessage(report);
parentPort.on("message", (data) => globalThis.onmessage({ data }));
`;

platform.spawn = (source: string): Thread => {
  const worker = new Worker(PRELUDE + source, { eval: true, execArgv: [] });
  const thread: Thread = Object.assign(worker, { onmessage: null, onerror: null });
  worker.on("message", (data) => thread.onmessage?.({ data }));
  worker.on("error", (error) => thread.onerror?.(error));
  return thread;
};

const { download } = platform;
platform.download = (address: string | URL): Promise<Uint8Array<ArrayBuffer>> => {
  if (/^https?:/.test(String(address))) return download(address);
  return readFile(/^file:/.test(String(address)) ? new URL(address) : address);
};

export * from "./index.js";
