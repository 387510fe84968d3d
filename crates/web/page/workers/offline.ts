/**
 * Keeps a copy of the page for use with no network.
 *
 * Each file but the page itself has a digest in its name, so two versions cannot be mixed. The page
 * comes from its host whenever that answers, so a reload brings the newest.
 */

import { clientsClaim } from "workbox-core";
import { addRoute, PrecacheFallbackPlugin, precache } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { NetworkOnly } from "workbox-strategies";

declare const self: ServiceWorkerGlobalScope;
/** The build fills these in. If a file on the host has another digest, no copy is kept of any. */
declare const FILES: { url: string; revision: string | null; integrity: string }[];
/** The reader of pictures is kept only once it has been needed. */
declare const READER_FILES: typeof FILES;

const { scope } = self.registration;
const READER_CACHE = `npuzzle reader ${scope}`;

async function keptOrFetched(url: string, integrity: string): Promise<Response> {
  const cache = await caches.open(READER_CACHE);
  const kept = await cache.match(url);
  if (kept) return kept;
  const response = await fetch(url, { integrity });
  // If storage is full, the picture can still be read.
  await cache.put(url, response.clone()).catch(console.warn);
  return response;
}

precache(FILES);
registerRoute(
  ({ url }) => [scope, `${scope}index.html`].includes(url.origin + url.pathname),
  new NetworkOnly({
    networkTimeoutSeconds: 4,
    plugins: [new PrecacheFallbackPlugin({ fallbackURL: "./" })],
  }),
);
addRoute();
for (const { url, integrity } of READER_FILES) {
  registerRoute(
    (asked) => asked.url.origin + asked.url.pathname === scope + url,
    () => keptOrFetched(url, integrity),
  );
}

// An open page has all its files but the reader's, so a new version need not wait for it to close.
void self.skipWaiting();
clientsClaim();

/** Before this library, the copies were kept under these names. */
async function deleteOldCopies(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(`npuzzle ${scope} `));
  await Promise.all(old.map((name) => caches.delete(name)));
}

function keepReader(): Promise<unknown> {
  return Promise.allSettled(
    READER_FILES.map(({ url, integrity }) => keptOrFetched(url, integrity)),
  );
}

/** A browser that had the last version's reader gets this one's in its place. */
async function renewReader(): Promise<void> {
  const cache = await caches.open(READER_CACHE);
  const isOld = (kept: Request): boolean => !READER_FILES.some(({ url }) => kept.url.endsWith(url));
  const old = (await cache.keys()).filter(isOld);
  if (old.length === 0) return;
  await Promise.all(old.map((kept) => cache.delete(kept)));
  await keepReader();
}

self.addEventListener("message", (event) => event.waitUntil(keepReader()));
self.addEventListener("install", (event) => event.waitUntil(renewReader()));
self.addEventListener("activate", (event) => event.waitUntil(deleteOldCopies()));
