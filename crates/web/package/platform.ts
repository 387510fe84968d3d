/** What browsers and Node do differently. These are a browser's ways, and `node.ts` replaces them. */

/** The part of a browser's `Worker` that is used here, and Node's way to let the process exit. */
export interface Thread<Report = unknown> {
  onmessage: ((event: { data: Report }) => void) | null;
  onerror: ((event: { message?: string }) => void) | null;
  postMessage(order: unknown): void;
  terminate(): void;
  ref?(): void;
  unref?(): void;
}

const addresses: Record<string, string> = {};

export const platform = {
  /** Starts a worker from its text. As no file has to be found, it suits any bundler. */
  spawn(source: string): Thread {
    addresses[source] ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    return new Worker(addresses[source]) as Thread;
  },

  async download(address: string | URL): Promise<Uint8Array<ArrayBuffer>> {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`${response.url} could not be fetched (${response.status})`);
    return new Uint8Array(await response.arrayBuffer());
  },
};
