/** Asks for an offline copy of the page, and says whether there is one. */

import { signal } from "@preact/signals";

export const worksOffline = signal(false);

/** A copy can fail to be made, or be deleted later, so this looks for the files themselves. */
async function look(files: string[]): Promise<void> {
  const isActive = (await navigator.serviceWorker.getRegistration())?.active;
  const copies = await Promise.all(files.map((file) => caches.match(file, { ignoreSearch: true })));
  worksOffline.value = !!isActive && copies.every(Boolean);
}

export async function keepOfflineCopy(files: string[]): Promise<void> {
  // Browsers refuse all this on plain HTTP and in some private windows.
  const lookAgain = (): Promise<void> => look(files).catch(console.warn);
  if (!navigator.serviceWorker) return;
  navigator.serviceWorker.addEventListener("controllerchange", lookAgain);
  document.addEventListener("visibilitychange", lookAgain);
  await navigator.serviceWorker.register("offline.js").catch(console.warn);
  await lookAgain();
}
