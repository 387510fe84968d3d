/** Loads the solver, then the saved work, then draws the page. */

import { init } from "npuzzle";
import { render } from "preact";
import { App } from "./components/App.js";
import { listen } from "./listeners.js";
import { dropStaleHints } from "./state/game.js";
import { plainly } from "./state/notice.js";
import { keepOfflineCopy } from "./state/offline.js";
import { searchWhenNeeded } from "./state/search.js";
import { warmUp } from "./state/solver.js";
import { start } from "./state/start.js";

/** The build fills in the files' names. */
declare const MODULE: string;
declare const STYLE: string;

const loading = document.getElementById("loading");
try {
  await init(MODULE);
  await start();
  searchWhenNeeded();
  dropStaleHints();
  listen();
  render(<App />, document.body.appendChild(document.createElement("div")));
  loading?.remove();
  void warmUp();
  void keepOfflineCopy(["./", import.meta.url, MODULE, STYLE]);
} catch (error) {
  loading?.replaceChildren(`The solver could not be loaded: ${plainly(error)}. Try a reload.`);
}
