/** condor_urlfetch keeps whatever it is answered, so this sends a checked configuration or not one byte. */
import http from "node:http";
import https from "node:https";
import { Socket } from "node:net";
import type { Duplex } from "node:stream";
import { messageOf } from "../../pools/errors";
import { UserError } from "../../text/errors";
import type { Journal } from "../controller/journal";
import type { Answers } from "./answers";
import { joined } from "./verdict";

export interface Tls {
  readonly cert: Buffer;
  readonly key: Buffer;
}

const SILENCE_MS = 20_000;
const HOST_NAME = /^\/(\w[\w-]{0,62}(?:\.\w[\w-]{0,62}){0,15})?$/;

const peerOf = (socket: Duplex) => (socket instanceof Socket ? socket.remoteAddress : undefined) ?? "A client";

export function configServer(answers: Answers, journal: Journal, tls?: Tls): http.Server {
  function drop(socket: Duplex, why: string): void {
    const message = `${peerOf(socket)} got no answer. ${why}`;
    journal.say({ level: "warning", code: "dropped", message });
    socket.destroy();
  }

  async function answer({ method, url = "", socket }: http.IncomingMessage, response: http.ServerResponse) {
    const match = HOST_NAME.exec(url);
    if (method !== "GET" || !match)
      throw new UserError(`It asked ${method ?? ""} ${JSON.stringify(url.slice(0, 100))}, and not GET /HOST.`);
    const host = match[1]?.toLowerCase() ?? "";
    const found = await answers.for(host);
    if (!found) throw new UserError(`Nothing for /${host} has passed the check.`);

    const body = Buffer.from(joined(found.parts));
    // With the length, condor_urlfetch knows an answer that was cut short, and keeps its copy.
    const headers = { "Content-Type": "text/plain; charset=utf-8", "Content-Length": body.length };
    response.writeHead(200, { ...headers, "Cache-Control": "no-store", Connection: "close" }).end(body);
    const sent = `${found.current ? "" : "the last good "}${found.parts.map(({ name }) => name).join(" and ")}`;
    const message = `${peerOf(socket)} asked for /${host}, and got ${sent}.`;
    journal.say(
      found.current ? { level: "info", code: "served", message } : { level: "warning", code: "stale", message },
    );
  }

  // Left alone, Node itself answers a request with no Host, one that is malformed or slow, and one with Expect.
  const options = { requireHostHeader: false, requestTimeout: SILENCE_MS, headersTimeout: SILENCE_MS };
  const server: http.Server = tls
    ? https.createServer({ ...options, ...tls, handshakeTimeout: SILENCE_MS })
    : http.createServer(options);
  const expecting = ({ socket }: http.IncomingMessage) => drop(socket, "It sent an Expect header.");
  const hint = tls ? " Does it use https, and trust the certificate?" : "";
  return server
    .setTimeout(SILENCE_MS)
    .on("clientError", (error, socket) => drop(socket, `Its request failed: ${error.message.trim()}.${hint}`))
    .on("checkContinue", expecting)
    .on("checkExpectation", expecting)
    .on("request", (request: http.IncomingMessage, response: http.ServerResponse) => {
      answer(request, response).catch((error: unknown) => drop(request.socket, messageOf(error)));
    });
}
