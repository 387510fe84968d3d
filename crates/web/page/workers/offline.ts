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
/** The build fills this in. If a file on the host has another digest, no copy is kept of any. */
declare const FILES: { url: string; revision: string | null; integrity: string }[];

const { scope } = self.registration;

precache(FILES);
registerRoute(
  ({ url }) => [scope, `${scope}index.html`].includes(url.origin + url.pathname),
  new NetworkOnly({
    networkTimeoutSeconds: 4,
    plugins: [new PrecacheFallbackPlugin({ fallbackURL: "./" })],
  }),
);
addRoute();

// An open page has all its files already, so a new version need not wait for it to close.
void self.skipWaiting();
clientsClaim();

/** Before this library, the copies were kept under these names. */
async function deleteOldCopies(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(`npuzzle ${scope} `));
  await Promise.all(old.map((name) => caches.delete(name)));
}

self.addEventListener("activate", (event) => event.waitUntil(deleteOldCopies()));
