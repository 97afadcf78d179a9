/** Where the server listens, and how that is protected. */
import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { Server } from "node:http";
import { type AddressInfo, BlockList, isIP, isIPv6 } from "node:net";
import { createSecureContext } from "node:tls";
import { InvalidArgumentError } from "commander";
import { messageOf } from "../../pools/errors";
import type { Tls } from "../../provision/config-server/server";
import { UsageError, UserError } from "../../text/errors";

export const LOOPBACK = "127.0.0.1";

export interface ListenOptions {
  readonly bind: string;
  readonly port: number;
  readonly cert?: string;
  readonly key?: string;
  readonly insecure?: boolean;
}

/** A name could lead anywhere, so only an address tells whether it is loopback. */
export function address(text: string): string {
  if (text === "localhost") return LOOPBACK;
  if (isIP(text)) return text;
  throw new InvalidArgumentError("Give an IP address of this machine, or 0.0.0.0 or :: for all of them.");
}

export function port(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Give a port up to 65535, or 0 for any that is free.");
}

export function isLoopback(bind: string): boolean {
  const loopback = new BlockList();
  loopback.addSubnet("127.0.0.0", 8);
  loopback.addAddress("::1", "ipv6");
  return loopback.check(bind, isIPv6(bind) ? "ipv6" : "ipv4");
}

/** Nothing, where it may do without. */
export function tlsFor({ bind, cert, key, insecure }: ListenOptions): Tls | undefined {
  if (cert === undefined && key === undefined) {
    if (insecure || isLoopback(bind)) return undefined;
    throw new UsageError(`Desktops obey what is served as SYSTEM. On ${bind}, give --cert and --key, or --insecure.`);
  }
  if (cert === undefined || key === undefined) throw new UsageError("Give both --cert and --key.");
  try {
    const tls = { cert: readFileSync(cert), key: readFileSync(key) };
    createSecureContext(tls);
    return tls;
  } catch (error) {
    const cure = "Give a certificate and its own key, in PEM form, with no passphrase.";
    throw new UserError(`Cannot use ${cert} and ${key}. ${cure}\n${messageOf(error)}`);
  }
}

/** Gives the host and port, as a URL has them. */
export async function listen(server: Server, options: ListenOptions): Promise<string> {
  const host = isIPv6(options.bind) ? `[${options.bind}]` : options.bind;
  try {
    await once(server.listen(options.port, options.bind), "listening");
  } catch (error) {
    throw new UserError(
      `Cannot listen on ${host}:${options.port}. Give another --port or --bind.\n${messageOf(error)}`,
    );
  }
  return `${host}:${(server.address() as AddressInfo).port}`;
}
