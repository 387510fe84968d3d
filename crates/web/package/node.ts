/** Under Node the module is loaded on import, so `init` need not be called. */

import { readFileSync } from "node:fs";
import { initSync } from "../generated/npuzzle.js";

initSync({ module: readFileSync(new URL("npuzzle_bg.wasm", import.meta.url)) });

export * from "./index.js";
