/** The manual's first example, in the tools that games are built with, and with no settings. */

import { rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Page } from "@playwright/test";
import { buildSync } from "esbuild";
import * as vite6 from "vite6";
import * as vite7 from "vite7";
import { serve } from "../scripts/server.js";
import { blocks, installedGame, MANUAL, printedBy, promised } from "./game.js";
import { expect, test } from "./support.js";

/** After the manual's lines come a worker and the second module. */
const PROGRAM = `${blocks(MANUAL, "js")[0]}
import { readImage, SolverWorker } from "npuzzle";
console.log((await new SolverWorker().solve("1 2/0 3")).moves); // r
const plain = { width: 90, height: 90, data: new Uint8Array(90 * 90) };
console.log(await readImage(plain).catch(({ message }) => message)); // no board was found in the image
`;

let game: string;

test.describe.configure({ mode: "default" });

test.beforeAll(() => {
  game = installedGame();
  writeFileSync(join(game, "main.js"), PROGRAM);
  writeFileSync(join(game, "index.html"), '<script type="module" src="main.js"></script>');
});

test.afterAll(() => rmSync(dirname(game), { recursive: true }));

// These servers' addresses have queries, which the page's own tests forbid.
const inBrowser = test.extend({
  context: async ({ browser }, use) => use(await browser.newContext()),
});

async function expectToRun(page: Page, url = ""): Promise<void> {
  const printed: string[] = [];
  page.on("console", (message) => message.type() === "log" && printed.push(message.text()));
  page.on("pageerror", (error) => printed.push(error.message));
  await page.goto(url);
  await expect.poll(() => printed, { timeout: 60_000 }).toEqual(promised(PROGRAM));
}

for (const vite of [vite6, vite7]) {
  inBrowser(`Vite ${vite.version} serves it, and builds it`, async ({ page, context }) => {
    const options = { root: game, logLevel: "error", server: { host: "127.0.0.1" } } as const;
    const server = await (await vite.createServer(options)).listen();
    await expectToRun(page, server.resolvedUrls?.local[0]).finally(() => server.close());

    // Vite 6 takes no `await` at the top of a module unless it is told to.
    await vite.build({ ...options, build: { target: "es2022" } });
    const built = await serve(join(game, "dist"), 0);
    await expectToRun(await context.newPage(), built.url).finally(built.close);
  });
}

test("one file for a browser runs, with nothing copied beside it", async ({ page }) => {
  const outdir = join(dirname(game), "site");
  const entryPoints = [join(game, "main.js"), join(game, "index.html")];
  buildSync({ entryPoints, outdir, bundle: true, format: "esm", loader: { ".html": "copy" } });
  const server = await serve(outdir, 0);
  await expectToRun(page, server.url).finally(server.close);
});

test("one file for Node runs, as a module and as CommonJS", () => {
  const run = (contents: string, format: "esm" | "cjs"): string[] => {
    const outfile = join(dirname(game), format === "esm" ? "bundle.mjs" : "bundle.cjs");
    const stdin = { contents, resolveDir: game };
    buildSync({ stdin, outfile, bundle: true, platform: "node", format });
    return printedBy(outfile).trim().split("\n");
  };
  expect(run(PROGRAM, "esm")).toEqual(promised(PROGRAM));
  expect(run('console.log(require("npuzzle").solve("1 2/0 3").moves)', "cjs")).toEqual(["r"]);
});

test("under Node a module's address may be a file: URL", () => {
  const program = `import { initImages } from "npuzzle";
    await initImages(import.meta.resolve("npuzzle/npuzzle_vision_bg.wasm"));
    console.log("loaded");`;
  writeFileSync(join(game, "resolved.js"), program);
  expect(printedBy(join(game, "resolved.js"))).toBe("loaded\n");
});

test("a forgotten init and a wrong address are named, and the right one works", async ({
  page,
}) => {
  const server = await serve(game, 0);
  await page.goto(`${server.url}package.json`);
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url().replace(/.*\//, "")));
  const said = page.evaluate(`import("./node_modules/npuzzle/index.js").then(async (npuzzle) => {
    const solve = async () => npuzzle.solve("1 2/0 3").moves;
    const [forgotten, wrong] = [await solve().catch(String), await npuzzle.init("index.html").catch(String)];
    await npuzzle.init("node_modules/npuzzle/npuzzle_bg.wasm");
    return [forgotten, wrong, await solve()];
  })`);
  expect(await said.finally(server.close)).toEqual([
    expect.stringContaining("await init()"),
    expect.stringContaining("index.html is not a WebAssembly module"),
    "r",
  ]);
  expect(fetched.filter((name) => name.endsWith(".js"))).toEqual(["index.js"]);
});
