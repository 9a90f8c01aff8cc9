// Serves dist/ on this computer, as any static host would. As a script it prints the address.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
  ".wasm": "application/wasm",
};

/** With port 0, it takes any that is free. */
export async function serve(port = 0): Promise<{ url: string; close(): void }> {
  const server = createServer(async (request, response) => {
    // A URL's path has no `..` left in it.
    const path = new URL(`http://localhost${request.url}`).pathname.replace(/\/$/, "/index.html");
    const body = await readFile(join("dist", path)).catch(() => undefined);
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "text/plain" }).end(body);
  });
  await new Promise<void>((done) => server.listen(port, "127.0.0.1", done));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, close };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log((await serve(8000)).url);
