import type { Command } from "commander";
import { planCure } from "../../provision/vm/launch/cure";
import { listHosts, type VmHost } from "../../provision/vm/launch/hosts";
import { offlineHosts } from "../../provision/vm/launch/offline";
import { UsageError } from "../../text/errors";
import { count, duration } from "../../text/wording";
import { complain, print, printJson, table } from "../output";
import { carryOutPlan, type ChangeOptions, withChangeOptions } from "../pools/change";
import { interruptible } from "../pools/interruptible";
import { type PoolOptions, withPoolOptions } from "../pools/pool-options";
import { chooseHostPool } from "./choose-host-pool";

interface CureOptions extends ChangeOptions {
  readonly all?: boolean;
}

export function addHostCommands(vm: Command): void {
  withPoolOptions(vm.command("hosts"))
    .description("list the machines that can host a guest, and those that a failed launch put out of service")
    .action((options: PoolOptions) => interruptible((signal) => showHosts(options, signal)));
  withChangeOptions(vm.command("cure"))
    .description("return hosts to VM service, by restarting their startds")
    .argument("[machine...]", 'as "poolkeeper vm hosts" names it')
    .option("--all", "every host that is out of VM service")
    .action((machines: string[], options: CureOptions) => interruptible((signal) => cure(machines, options, signal)));
}

async function showHosts(options: PoolOptions, signal: AbortSignal): Promise<void> {
  const pool = chooseHostPool(options);
  const hosts = await listHosts(pool, signal);
  if (options.format === "json") printJson(hosts);
  else if (hosts.length > 0) print(describeHosts(hosts, (await pool.source.recordedAt?.()) ?? new Date()));
  else print(`No machine of pool ${pool.name} offers QEMU or the vm universe. See "poolkeeper recipe vm-pool".`);
}

function describeHosts(hosts: readonly VmHost[], at: Date): string {
  const now = at.getTime() / 1000;
  const rows = hosts.map((host) => [host.machine, host.system, host.qemu ?? "", describeUniverse(host, now)]);
  const offline = hosts.filter((host) => host.offline).length;
  const cure = `\n\nOut of VM service: ${count(offline, "host")}. The cure is "poolkeeper vm cure --all".`;
  return table(["MACHINE", "SYSTEM", "QEMU", "VM UNIVERSE"], rows) + (offline > 0 ? cure : "");
}

function describeUniverse({ vmType = "", offline }: VmHost, now: number): string {
  if (!offline) return vmType;
  const age = offline.since === undefined ? "" : ` for ${duration(Math.max(0, now - offline.since))}`;
  return `out of service${age}: ${offline.reason}`;
}

async function cure(named: readonly string[], options: CureOptions, signal: AbortSignal): Promise<void> {
  if (named.length > 0 === Boolean(options.all)) throw new UsageError("Give either the machines to cure, or --all.");
  const pool = chooseHostPool(options);
  const machines = options.all ? (await offlineHosts(pool, signal)).map(({ machine }) => machine) : named;
  if (machines.length === 0) complain(`No host of pool ${pool.name} is out of VM service.`);
  await carryOutPlan(await planCure(pool, machines, signal), options, signal);
}
