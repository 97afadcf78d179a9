import { once } from "node:events";
import path from "node:path";
import type { Command } from "commander";
import { stateFolder } from "../../pools/user-folders";
import { Answers } from "../../provision/config-server/answers";
import { BASE, ServedFolder } from "../../provision/config-server/folder";
import { LastGood } from "../../provision/config-server/last-good";
import { configServer } from "../../provision/config-server/server";
import { Journal } from "../../provision/controller/journal";
import { UserError } from "../../text/errors";
import { isFolder } from "../../tools/disk";
import { systemHost } from "../../tools/system-host";
import { type LogOptions, sinkFor } from "../controller/log-file";
import { formatOption } from "../output";
import { interruptible } from "../pools/interruptible";
import { chooseRelease, loadSettings, type ReleaseOptions, withReleaseOption } from "../release-option";
import { address, isLoopback, listen, type ListenOptions, LOOPBACK, port, tlsFor } from "./listening";

const DEFAULT_PORT = 8618;

interface ServeOptions extends ListenOptions, LogOptions, ReleaseOptions {
  readonly strict?: boolean;
  readonly state?: string;
}

export function addServeConfigCommand(program: Command): void {
  withReleaseOption(program.command("serve-config"))
    .description("serve checked configuration to condor_urlfetch, until stopped")
    .argument("<folder>", `holds ${BASE}, and hosts/NAME.conf for each host that differs`)
    .option("--bind <address>", "the address to listen on", address, LOOPBACK)
    .option("--port <port>", "the port to listen on", port, DEFAULT_PORT)
    .option("--cert <file>", "the TLS certificate, followed by its chain")
    .option("--key <file>", "the certificate's private key")
    .option("--insecure", "serve without TLS beyond loopback")
    .option("--strict", "refuse a file for a warning too")
    .option("--state <folder>", "where the last good files are kept")
    .option("--settings <file>", "the settings file, in place of your own poolkeeper.jsonc")
    .option("--log <file>", "append the log to this file, in place of standard output")
    .addOption(formatOption("text", "json"))
    .action((folder: string, options: ServeOptions) => interruptible((signal) => serve(folder, options, signal)));
}

async function serve(folder: string, options: ServeOptions, signal: AbortSignal): Promise<void> {
  const tls = tlsFor(options);
  const root = path.resolve(folder);
  if (!isFolder(root)) throw new UserError(`${folder} is not a folder. Give the one that holds ${BASE}.`);

  const journal = new Journal(sinkFor(options));
  const host = systemHost(await chooseRelease(options));
  const standard = { host, settings: await loadSettings(options), strict: options.strict ?? false };
  const lastGood = new LastGood(options.state ?? path.join(stateFolder(process.env), "serve-config"), root, journal);
  const answers = new Answers(new ServedFolder(root), lastGood, standard, journal);
  // So that a mistake shows at once, and a good base is kept before anyone edits it.
  await answers.for("");

  const server = configServer(answers, journal, tls);
  const url = `${tls ? "https" : "http"}://${await listen(server, options)}`;
  server.on("error", ({ message }) => journal.say({ level: "error", code: "failed", message }));
  journal.say({ level: "info", code: "listening", message: `Serving ${root} at ${url}` });
  if (!tls && !isLoopback(options.bind)) {
    const message = "There is no TLS. Whoever can tamper with the network can run programs on the desktops as SYSTEM.";
    journal.say({ level: "warning", code: "insecure", message });
  }

  if (!signal.aborted) await once(signal, "abort");
  server.close().closeAllConnections();
  journal.say({ level: "info", code: "stopped", message: "Stopped." });
}
