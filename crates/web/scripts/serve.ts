/** Serves the page to this machine, from a copy that leaves no service worker behind. */

import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PAGE, TARGET } from "./folders.js";
import { serve } from "./server.js";

/** Other programs use this address too, and the real worker would hide their pages. */
const RETIRING_WORKER = `skipWaiting();
onactivate = (event) => event.waitUntil(registration.unregister());`;

const copy = join(TARGET, "web-served");
rmSync(copy, { recursive: true, force: true });
cpSync(PAGE, copy, { recursive: true });
writeFileSync(join(copy, "offline.js"), RETIRING_WORKER);
const { url } = await serve(copy, Number(process.argv[2] ?? 8000));
console.log(`The page is at ${url} until you press Ctrl-C.`);
