/**
 * The main paths in Firefox and WebKit, by WebDriver. It needs `geckodriver`, `WebKitWebDriver` and
 * a display: `xvfb-run npm run browsers`.
 */

import { deepEqual, match } from "node:assert/strict";
import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PACKAGE, PAGE } from "../scripts/folders.js";
import { serve } from "../scripts/server.js";
import { painting } from "./screenshot.js";

const { SCREENSHOTS } = process.env;
const DRIVERS = { geckodriver: 4471, WebKitWebDriver: 4472 };

async function eventually<Result>(attempt: () => Promise<Result>, tries = 300): Promise<Result> {
  try {
    return await attempt();
  } catch (error) {
    if (tries === 0) throw error;
    return sleep(100).then(() => eventually(attempt, tries - 1));
  }
}

async function send(url: string, body: object, method = "POST") {
  const response = await fetch(url, {
    method,
    headers: { "content-type": "application/json" },
    body: method === "POST" ? JSON.stringify(body) : null,
  });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${JSON.stringify(body)}: ${value.error}: ${value.message}`);
  return value;
}

async function walk(session: string, name: string): Promise<void> {
  const host = await serve(PAGE, 0);
  const call = (path: string, body = {}) => send(`${session}/${path}`, body);
  const run = (script: string) => call("execute/sync", { script, args: [] });
  const click = async (xpath: string) => {
    // Any sooner, and two taps on one spot would be a double tap.
    await sleep(500);
    await eventually(async () => {
      const found = await call("element", { using: "xpath", value: xpath });
      await call(`element/${Object.values(found)[0]}/click`);
    });
  };
  const press = async (...names: string[]) => {
    for (const it of names) {
      await click(`//button[not(@aria-disabled="true")][starts-with(normalize-space(), "${it}")]`);
    }
  };
  const tap = async (...cells: number[]) => {
    for (const cell of cells) await click(`(//table//button)[${cell + 1}]`);
  };
  const type = (text: string) => {
    const actions = [...text].flatMap((value) =>
      ["keyDown", "keyUp"].map((type) => ({ type, value })),
    );
    return call("actions", { actions: [{ type: "key", id: "keys", actions }] });
  };
  const choose = (cells: (number | null)[]) =>
    run(`const jpeg = atob(${painting({ art: "painting", cells })}.split(",")[1]);
      const [chosen, input] = [new DataTransfer(), document.querySelector("[type=file]")];
      chosen.items.add(new File([Uint8Array.from(jpeg, (it) => it.charCodeAt(0))], "game.jpg"));
      input.files = chosen.files;
      input.dispatchEvent(new Event("change"));`);
  let stops = 0;
  const see = async (expected: RegExp) => {
    await eventually(async () => match(await run("return document.body.textContent"), expected));
    const faults = await run(`window.faults ??= [];
      onerror = onunhandledrejection = (fault) => faults.push(String(fault.reason ?? fault));
      return [faults, document.documentElement.scrollWidth > innerWidth]`);
    deepEqual(faults, [[], false]);
    if (!SCREENSHOTS) return;
    await sleep(300);
    const png = await send(`${session}/screenshot`, {}, "GET");
    writeFileSync(join(SCREENSHOTS, `${name}-${100 + stops++}.png`), png, "base64");
  };

  try {
    await call("url", { url: `${host.url}#board=2+3+4/1+5+0/7+6+8` });
    await see(/Set up your board.*works offline/);
    await press("Solve it", "Next", "Next", "Undo");
    await call("refresh");
    await see(/Step 2 of 16.*19 moves in 16 steps, proven shortest/);
    await press("Redo", "Play", "Hint");
    await see(/Slide 8 up/);
    await tap(8);
    await see(/1 move made/);
    await call("back");
    await see(/Step 3 of 16/);

    await press("Set up", "Tap in");
    await type("1230457");
    await see(/Row 3, column 2/);
    await press("8", "6", "Done", "Solve it");
    await see(/3 moves in 2 steps, proven/);
    await press("Set up", "Paste");
    await type("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0");
    await see(/Paste a board/);
    await press("Use this board", "Solve it");
    await see(/cannot be solved/);
    await press("Set up", "Shuffle");
    await see(/exactly 22 moves/);
    await press("Fully mixed", "Solve it");
    await see(/steps, proven shortest/);

    await press("Set up");
    await choose([1, 2, 3, 0, 4, null, 6, 5, 7]);
    await see(/Is this your board/);
    await call("refresh");
    await press("Crop or size", "Zoom out", "Straighten");
    await see(/Straighten the photo/);
    await press("Next", "Yes");
    await see(/Step 1 of 16/);
    await choose([1, 2, 3, 0, 4, 7, 6, 5, null]);
    await see(/the same game, at step 2/);
    await press("Yes", "Set up", "Goal");
    await tap(0, 1);
    await press("Solve it");
    await see(/cannot be reached.*Look alike/);
    await press("Recent");
    await see(/Open now/);
  } finally {
    await host.close();
  }
  await call("url", { url: "about:blank" });
  await call("url", { url: `${host.url}#board=1+2+3/4+0+6/7+5+8` });
  await press("Solve it");
  await see(/2 moves, proven shortest/);
  await choose([1, 2, 3, 0, 4, null, 6, 5, 7]);
  await see(/Is this your board/);

  // The npm package unpacks its module, which the page does not.
  const files = await serve(PACKAGE, 0);
  await call("url", { url: files.url });
  const script = `import("${files.url}index.js")
    .then(async ({ init, solve }) => (await init(), solve("1 2/0 3").moves)).catch(String).then(arguments[0])`;
  deepEqual(await call("execute/async", { script, args: [] }).finally(files.close), "r");
}

for (const [program, port] of Object.entries(DRIVERS)) {
  const driver = spawn(program, [`--port=${port}`], { stdio: "ignore" });
  try {
    const sessions = `http://127.0.0.1:${port}/session`;
    const { sessionId, capabilities } = await eventually(() =>
      send(sessions, { capabilities: {} }),
    );
    const session = `${sessions}/${sessionId}`;
    await walk(session, program).finally(() => send(session, {}, "DELETE"));
    console.log(
      `The main paths pass in ${capabilities.browserName} ${capabilities.browserVersion}.`,
    );
  } finally {
    driver.kill();
  }
}
