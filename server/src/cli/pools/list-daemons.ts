import type { Command } from "commander";
import { adsToJson } from "../../classad/json";
import { OwnSource } from "../../pools/federation/own-source";
import { type Daemon, DAEMON_ATTRIBUTES, toDaemons } from "../../pools/model/daemon";
import { ailmentOf } from "../../pools/model/health";
import { describeTally } from "../../pools/model/wording";
import { print, table } from "../output";
import { choosePool } from "./choose-pool";
import { interruptible } from "./interruptible";
import { type QueryOptions, selectionFor, withQueryOptions } from "./selection";

const HEADER = ["TYPE", "NAME", "VERSION", "HEALTH", "JOBS"];

export function addDaemonsCommand(program: Command): void {
  withQueryOptions(program.command("daemons"))
    .description("list a pool's collectors, negotiators, schedds and masters")
    .action((options: QueryOptions) => interruptible((signal) => listDaemons(options, signal)));
}

async function listDaemons(options: QueryOptions, signal: AbortSignal): Promise<void> {
  const selection = selectionFor(options, DAEMON_ATTRIBUTES);
  const ads = await new OwnSource(choosePool(options), true).daemons(selection, signal);
  print(options.format === "json" ? adsToJson(ads) : table(HEADER, toDaemons(ads).map(toCells)));
}

function toCells(daemon: Daemon): string[] {
  return [daemon.type, daemon.name, daemon.version ?? "", ailmentOf(daemon) ?? "ok", describeTally(daemon.jobs)];
}
