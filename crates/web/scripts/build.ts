/** Makes the page and the npm package from `generated/`, where the module and its glue are. */

import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type BuildOptions, buildSync } from "esbuild";
import { CHECKOUT, PACKAGE, PAGE } from "./folders.js";

const MODULE = "generated/npuzzle_bg.wasm";
const BUNDLE: BuildOptions = { bundle: true, format: "esm", target: ["es2022", "safari16.4"] };

function fill(folder: string, files: string[]): void {
  rmSync(folder, { recursive: true, force: true });
  for (const file of files) cpSync(file, join(folder, basename(file)));
}

function buildPage(): void {
  fill(PAGE, [MODULE, ...readdirSync("page/static").map((name) => `page/static/${name}`)]);
  const options = { ...BUNDLE, minify: true, outdir: PAGE };
  const entryPoints = ["page/main.tsx", "page/styles/style.css", "page/workers/solver.ts"];
  buildSync({ ...options, entryPoints, entryNames: "[name]" });

  // A browser fetches the page anew only if this worker's bytes change, so they hold a digest.
  const files = readdirSync(PAGE).sort();
  const digest = createHash("sha256");
  for (const file of files) digest.update(readFileSync(join(PAGE, file)));
  const define = { FILES: JSON.stringify(files), VERSION: JSON.stringify(digest.digest("hex")) };
  buildSync({ ...options, entryPoints: ["page/workers/offline.ts"], format: "iife", define });
}

function buildPackage(): void {
  const licences = ["LICENSE-MIT", "LICENSE-APACHE"].map((name) => join(CHECKOUT, name));
  fill(PACKAGE, [MODULE, "package/README.md", ...licences]);
  const options = { ...BUNDLE, outdir: PACKAGE };
  const entryPoints = ["package/index.ts", "package/node.ts"];
  buildSync({ ...options, entryPoints, external: ["node:fs"] });
  execSync(`tsc --project package --outDir "${PACKAGE}"`, { stdio: "inherit" });

  const workspace = readFileSync(join(CHECKOUT, "Cargo.toml"), "utf8");
  const version = workspace.match(/^version = "(.+)"/m)?.[1];
  const manifest = { ...JSON.parse(readFileSync("package/manifest.json", "utf8")), version };
  writeFileSync(join(PACKAGE, "package.json"), JSON.stringify(manifest, null, 2));
}

buildPage();
buildPackage();
