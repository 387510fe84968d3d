/**
 * Keeps a copy of the page for use with no network. A new version takes over once the old one's
 * tabs are closed, so no tab ever mixes the files of two.
 */

declare const self: ServiceWorkerGlobalScope;
/** The build fills these in. */
declare const FILES: string[];
declare const VERSION: string;

/** Other pages on the same host have caches too. */
const PREFIX = `npuzzle ${self.registration.scope} `;
const CACHE = PREFIX + VERSION;

async function store(): Promise<void> {
  const requests = ["./", ...FILES].map((file) => new Request(file, { cache: "no-cache" }));
  await (await caches.open(CACHE)).addAll(requests);
}

async function takeOver(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all([...old.map((name) => caches.delete(name)), self.clients.claim()]);
}

async function answer(request: Request): Promise<Response> {
  const copy = await caches.match(request, { cacheName: CACHE, ignoreSearch: true });
  // Some hosts redirect index.html to the folder, and a browser opens no such copy as a page.
  return copy ? new Response(copy.body, copy) : fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(store()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

export {};
