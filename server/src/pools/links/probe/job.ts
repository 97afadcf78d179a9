/** The job that probes a link. It can run nowhere but at the link's far end. */
import { randomBytes } from "node:crypto";
import { quoteString } from "../../../classad/printer";
import { UserError } from "../../../text/errors";
import { collectorFor, listingOf, scheddOf } from "../checks/check";
import type { End } from "../end";
import type { Link } from "../link";
import { nameOf } from "../listing";
import { findRoute } from "../routes";
import { wishesOf } from "./route-wishes";

export const MARK = "PoolkeeperProbe";
/** It outlives the wait, so that there is still a job to diagnose. */
export const GRACE_SECONDS = 30;

export interface Probe {
  readonly link: Link;
  readonly schedd: string;
  /** Where its copy goes, unless it flocks. */
  readonly remoteSchedd?: string;
  /** Its copies have it too. */
  readonly mark: string;
  /** The submit commands. */
  readonly commands: Readonly<Record<string, string>>;
}

/** Naming these keeps condor_submit from demanding the submit host's own. */
const ANY_UNIX = 'TARGET.OpSys =!= "WINDOWS" && TARGET.Arch =!= undefined';

/** Changes nothing. */
export async function designProbe(link: Link, from: End, to: End, waitSeconds: number): Promise<Probe> {
  const mark = randomBytes(8).toString("hex");
  const expiry = `QDate + ${waitSeconds + GRACE_SECONDS}`;
  const { commands, ...way } = await wayOver(link, from, to);
  const remote = {
    "MY.remote_JobUniverse": "5",
    "MY.remote_Requirements": ANY_UNIX,
    "MY.remote_ShouldTransferFiles": '"YES"',
    "MY.remote_WhenToTransferOutput": '"ON_EXIT"',
    // The copy ends by itself too, should the link be cut while it is there.
    "MY.remote_PeriodicRemove": `time() > ${expiry}`,
  };
  const common = {
    executable: "/bin/sh",
    arguments: '"-c true"',
    transfer_executable: "false",
    // With no file to send or fetch, it needs no spooling, and leaves nothing behind.
    initialdir: "/tmp",
    should_transfer_files: "YES",
    transfer_output_files: '""',
    request_cpus: "1",
    request_memory: "32 MB",
    request_disk: "1 MB",
    notification: "never",
    batch_name: "poolkeeper-probe",
    periodic_remove: `time() > ${expiry}`,
    [`MY.${MARK}`]: `"${mark}"`,
  };
  return { link, mark, ...way, commands: { ...commands, ...(link.kind !== "flock" && remote), ...common } };
}

async function wayOver(link: Link, from: End, to: End): Promise<Omit<Probe, "link" | "mark">> {
  const [scheddAd, listing] = await Promise.all([scheddOf(from, link, "schedd"), listingOf(to)]);
  const ends = { schedd: nameOf(scheddAd) };
  switch (link.kind) {
    case "flock": {
      const homes = new Set(listing.slots.flatMap((ad) => ad.string("COLLECTOR_HOST_STRING") ?? []));
      if (homes.size === 0) throw new UserError(`Pool ${to.name} has no slots, so a probe could not run there.`);
      const isThere = `member(TARGET.COLLECTOR_HOST_STRING, {${[...homes].map((home) => quoteString(home)).join(", ")}})`;
      return { ...ends, commands: { requirements: `${isThere} && ${ANY_UNIX}` } };
    }
    case "condor-c": {
      const remoteSchedd = nameOf(await scheddOf(to, link, "remoteSchedd"));
      const resource = `condor ${remoteSchedd} ${(await collectorFor(from, to)) ?? ""}`;
      return { ...ends, remoteSchedd, commands: { universe: "grid", grid_resource: resource } };
    }
    case "route": {
      const { requirements, remoteSchedd } = await findRoute(link, scheddAd, from, to);
      const wishes = Object.entries(wishesOf(requirements)).map(([name, value]) => [`MY.${name}`, value] as const);
      return { ...ends, remoteSchedd, commands: { ...Object.fromEntries(wishes), requirements: "false" } };
    }
    case "forward":
      throw new UserError(`The link ${link.name} carries ads, and no jobs. Its checks are all there is to see.`);
  }
}

/** Values come from ads and from a router's configuration, and must not become further commands or macros. */
export function submitText({ commands }: Probe): string {
  const lines = Object.entries(commands).map(([key, value]) => `${key} = ${value}`);
  const odd = lines.find((line) => /[$\p{Cc}]|\\$/u.test(line));
  if (odd !== undefined) throw new UserError(`No probe is sent: ${JSON.stringify(odd)} is not plain text.`);
  return [...lines, "queue", ""].join("\n");
}
