/** Makes the page and the npm package from `generated/`, where the modules and their glue are. */

import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { type BuildOptions, buildSync } from "esbuild";
import { CHECKOUT, PACKAGE, PAGE } from "./folders.js";

const MODULE = "generated/npuzzle_bg.wasm";
const IMAGE_MODULE = "generated/npuzzle_vision_bg.wasm";
const BUNDLE: BuildOptions = {
  bundle: true,
  format: "esm",
  target: ["es2022", "safari16.4"],
  // The packed modules stay files of their own in the package. The page has the plain ones instead.
  external: ["node:*", "./solver-packed.js", "./images-packed.js"],
};

/** Makes each name of `values` stand for its value. */
function defining(values: object): Record<string, string> {
  return Object.fromEntries(Object.entries(values).map(([name, it]) => [name, JSON.stringify(it)]));
}

/** One minified file. */
function bundle(entry: string, format: "esm" | "iife", values: object = {}): string {
  const options = { ...BUNDLE, entryPoints: [entry], minify: true, format };
  return (
    buildSync({ ...options, define: defining(values), write: false }).outputFiles[0]?.text ?? ""
  );
}

const THREADS = {
  SEARCH_THREAD: bundle("package/search-thread.ts", "iife"),
  IMAGE_THREAD: bundle("package/image-thread.ts", "iife"),
};

function empty(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
}

function buildPage(): void {
  empty(PAGE);
  const names = new Map<string, string>();
  const files: object[] = [];
  /** Writes a file. All but the page itself get a digest in their names, so versions cannot mix. */
  const write = (plain: string, content: string | Buffer): string => {
    const digest = createHash("sha256").update(content).digest();
    const [mark, isPage] = [digest.toString("hex", 0, 6), plain === "index.html"];
    const name = isPage ? plain : plain.replace(".", `-${mark}.`);
    writeFileSync(join(PAGE, name), content);
    names.set(plain, name);
    const integrity = `sha256-${digest.toString("base64")}`;
    files.push({ url: isPage ? "./" : name, revision: isPage ? mark : null, integrity });
    return name;
  };
  const writeStatic = (plain: string): void => {
    const text = readFileSync(`page/static/${plain}`, "utf8");
    write(
      plain,
      text.replace(/(?<=")\w+\.\w+(?=")/g, (name) => names.get(name) ?? name),
    );
  };
  const READER_MODULE = write("reader.wasm", readFileSync(IMAGE_MODULE));
  const READER = write("reader.js", bundle("page/reader.ts", "esm", { ...THREADS, READER_MODULE }));
  // Those two are fetched only when a picture comes, and all that follow on the first visit.
  const READER_FILES = files.splice(0);
  const values = {
    ...THREADS,
    READER,
    MODULE: write("npuzzle.wasm", readFileSync(MODULE)),
    STYLE: write("style.css", bundle("page/styles/style.css", "esm")),
  };
  write("main.js", bundle("page/main.tsx", "esm", values));
  for (const plain of ["icon.svg", "app.webmanifest", "index.html"]) writeStatic(plain);
  // Browsers look for a new version of this worker under the name that they know.
  const offline = bundle("page/workers/offline.ts", "iife", { FILES: files, READER_FILES });
  writeFileSync(join(PAGE, "offline.js"), offline);
}

function buildPackage(): void {
  const licences = ["LICENSE-MIT", "LICENSE-APACHE"].map((name) => join(CHECKOUT, name));
  empty(PACKAGE);
  for (const file of [MODULE, IMAGE_MODULE, "package/README.md", ...licences]) {
    cpSync(file, join(PACKAGE, basename(file)));
  }
  const packed = (file: string): string =>
    gzipSync(readFileSync(file), { level: 9 }).toString("base64");
  const values = { ...THREADS, SOLVER_PACKED: packed(MODULE), IMAGES_PACKED: packed(IMAGE_MODULE) };
  const entryPoints = ["index", "node", "solver-packed", "images-packed"].map(
    (name) => `package/${name}.ts`,
  );
  buildSync({ ...BUNDLE, entryPoints, outdir: PACKAGE, define: defining(values) });
  execSync(`tsc --project package --outDir "${PACKAGE}"`, { stdio: "inherit" });

  const workspace = readFileSync(join(CHECKOUT, "Cargo.toml"), "utf8");
  const version = workspace.match(/^version = "(.+)"/m)?.[1];
  const manifest = { ...JSON.parse(readFileSync("package/manifest.json", "utf8")), version };
  writeFileSync(join(PACKAGE, "package.json"), JSON.stringify(manifest, null, 2));
}

buildPage();
buildPackage();
