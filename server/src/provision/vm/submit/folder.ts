/** Where launchers and seeds are kept on the access point. */
import { locateTools } from "../../../pools/jobs/schedds";
import type { Access } from "../../../pools/pool";
import type { Vm } from "../../../pools/settings/vm";
import { UserError } from "../../../text/errors";
import type { ToolCall } from "../../../tools/call";
import { homeFolder, writeHostFile } from "../../../tools/host-files";
import type { Queue } from "../../own-jobs";
import { launcherFiles } from "../launch/launchers";

/** No fleet's name has a dash. */
export const NO_FLEET = "no-fleet";

export const seedFolder = (folder: string) => `${folder}/seeds`;
/** The vm universe takes a disk for a CD by this ending. */
export const seedName = (guest: string) => `${guest}.iso`;

/** That of a fleet, or of `NO_FLEET`, on the host where the tools run. It may not be there yet. */
export async function findFolder(access: Access, name: string, signal?: AbortSignal): Promise<string> {
  const host = access.ssh ?? "this machine";
  const home = await access.runner.run(homeFolder(host), signal);
  if (home === "") throw new UserError(`The account has no home folder on ${host}, and VM jobs keep files there.`);
  return `${home.replace(/\/+$/, "")}/.local/share/poolkeeper/vms/${name}`;
}

/** The tools' release. It rejects unless they run beside the schedd, which reads a VM job's files only when it starts. */
export async function checkAccessPoint({ access, schedd }: Omit<Queue, "tag">, signal?: AbortSignal) {
  const { besideSchedd, host, release } = await locateTools(access, schedd, signal);
  if (besideSchedd) return release;
  throw new UserError(
    `A VM job's files must be on the access point ${schedd.host}, but the pool's tools run on ${host}. ` +
      'Run this there, or give the pool an "ssh" that logs in there.',
  );
}

export function launcherCalls(host: string, folder: string, vm: Vm): ToolCall<void>[] {
  return launcherFiles(vm).map(({ name, text, executable }) =>
    writeHostFile(host, { path: `${folder}/${name}`, content: text, executable }),
  );
}
