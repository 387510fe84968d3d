import { context } from "esbuild";

export interface Server {
  url: string;
  close: () => Promise<void>;
}

/** Serves a folder to this machine alone. Port 0 means any free one. */
export async function serve(folder: string, port: number): Promise<Server> {
  const server = await context({ logLevel: "silent" });
  const served = await server.serve({ servedir: folder, host: "127.0.0.1", port });
  return { url: `http://127.0.0.1:${served.port}/`, close: () => server.dispose() };
}
