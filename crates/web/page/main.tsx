/** Loads the solver, then the saved state, then draws the page. */

import { init } from "npuzzle";
import { render } from "preact";
import { App } from "./components/App.js";
import { messageOf } from "./messages.js";
import { EFFORT, needPlan } from "./state/game.js";
import { keepState } from "./state/saved.js";
import { tab } from "./state/store.js";
import { startWorker } from "./state/worker.js";

const loading = document.getElementById("loading");
try {
  // Not `compileStreaming`, which needs the host to know this file's media type.
  const module = await WebAssembly.compile(await (await fetch("npuzzle_bg.wasm")).arrayBuffer());
  await init(module);
  startWorker(module);
  keepState();
  if (tab.value === "solve") needPlan(EFFORT.usual);
  loading?.remove();
  render(<App />, document.body);
} catch (error) {
  loading?.replaceChildren(`The solver could not be loaded: ${messageOf(error)}`);
}

// Browsers refuse this on plain HTTP and in some private windows. The page then needs its host.
navigator.serviceWorker?.register("offline.js").catch(console.warn);
