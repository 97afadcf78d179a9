import { once } from "node:events";
import { createServer } from "node:http";

/** A Debian mirror on loopback that never answers, so that a build stays in its first stage. */
export async function startSilentMirror() {
  const server = createServer();
  const asked = once(server, "request");
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    address: `http://127.0.0.1:${server.address().port}/debian`,
    /** Resolves with the first request's connection. */
    asked: asked.then(([request]) => request.socket),
    /** From now on it has no files. */
    refuse: () => server.on("request", (_request, response) => response.writeHead(404).end()),
    stop: () => server.close().closeAllConnections(),
  };
}
