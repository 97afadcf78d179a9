/** A batch of guests, from tokens to jobs. It is one step, so that each command runs only if those before it did. */
import { randomBytes } from "node:crypto";
import type { Release } from "../../../catalog/release";
import type { Step, StepCall } from "../../../pools/actions/action";
import { unchanged } from "../../../pools/actions/jobs/evidence";
import { chunks } from "../../../pools/chunks";
import { count, duration } from "../../../text/wording";
import { unpackOnHost } from "../../../tools/host-files";
import { tarball } from "../../../tools/tarball";
import type { Queue } from "../../own-jobs";
import { orFail, submitOwn } from "../../submit-own";
import { tagLines } from "../../tags";
import type { Fleet } from "../fleet";
import { seedDisk } from "../guest/seed";
import { vmSubmitText } from "../launch/submit-text";
import type { Batch, Image, Seed } from "../model";
import { KEPT_UNTIL_COUNTED } from "../requests/record";
import { launcherCalls, seedFolder, seedName } from "./folder";
import { lastLook } from "./room";
import { mintTokens } from "./tokens";

const SEEDS_A_WRITE = 100;

/** What has been found out on the access point. */
export interface Site {
  readonly image: Image;
  readonly release: Release;
  readonly folder: string;
}

type Guest = Pick<Seed, "name" | "tokenExpires">;

/** With the expiry that a token minted now would have. */
export function newGuests({ settings }: Fleet, amount: number): Guest[] {
  const tokenExpires = Math.floor(Date.now() / 1000) + tokenSeconds(settings);
  return Array.from({ length: amount }, () => ({
    name: `${settings.name}-${randomBytes(6).toString("hex")}`,
    tokenExpires,
  }));
}

export function guestsText(fleet: Fleet, site: Site, request: Batch["request"], guests: readonly Guest[]): string {
  return vmSubmitText({
    ...site,
    vm: request?.vm ?? fleet.settings,
    jobs: guests.map(({ name, tokenExpires }) => {
      return { name, tokenExpires, seedFile: `${seedFolder(site.folder)}/${seedName(name)}` };
    }),
    request: request?.id,
    joinSeconds: secondsOf(fleet.settings.joinMinutes),
    lines: [...tagLines(fleet.tag), ...(request ? [KEPT_UNTIL_COUNTED] : [])],
  });
}

export interface Consignment extends Pick<Batch, "count" | "request"> {
  readonly target: string;
  /** Where the guests find the VM pool. */
  readonly collector: string;
  /** The request has no record yet. */
  readonly isNew?: boolean;
}

/** Killed before the submission, it leaves only seeds, which are swept. The schedd takes all the jobs or none. */
export async function guestsStep(fleet: Fleet, queue: Queue, site: Site, batch: Consignment, signal?: AbortSignal) {
  const { target, request, collector } = batch;
  const { settings } = fleet;
  const { host } = queue.schedd;
  const guests = newGuests(fleet, batch.count);
  const own = await submitOwn(queue, { target, text: guestsText(fleet, site, request, guests) }, signal);
  const manager = settings.manager ?? fleet.vmPool.access?.ssh ?? "this machine";
  const vm = request?.vm ?? settings;
  const times = { idleSeconds: secondsOf(settings.idleMinutes), joinSeconds: secondsOf(settings.joinMinutes) };
  const alike = { fleet: settings.name, collector, cores: vm.cores, memoryMiB: vm.memoryMiB, ...times };
  let seeds: Seed[] = [];
  let sent = false;

  const mint = mintTokens(manager, guests.length, tokenSeconds(settings), (tokens) => {
    seeds = tokens.map(({ text, expires }, at) => ({
      ...alike,
      name: guests[at]?.name ?? "",
      token: text,
      tokenExpires: expires,
    }));
  });
  const writing = chunks(guests, SEEDS_A_WRITE).map((some, index): StepCall => ({
    ...unpackOnHost(host, seedFolder(site.folder), count(some.length, "seed")),
    lateInput: () => archiveOf(chunks(seeds, SEEDS_A_WRITE)[index] ?? []),
  }));
  const submitting = own.calls.map((call): StepCall => ({
    ...orFail(call, () => (sent = false)),
    lateInput() {
      sent = true;
      return Buffer.from(guestsText(fleet, site, request, seeds));
    },
  }));
  const launchers = launcherCalls(host, site.folder, vm);
  const look = lastLook(fleet, queue, batch.isNew ? { count: batch.count } : batch);
  const preparing = [{ ...mint, runner: fleet.manager }, ...launchers, ...writing, look];
  return {
    targets: [target],
    consequences: [
      `Each guest gets a token for pool ${fleet.vmPool.name} that can only advertise, and lasts ` +
        `${duration(tokenSeconds(settings))}. Its host's administrator can read it.`,
      ...own.consequences,
    ],
    calls: [...preparing.map((call) => ({ ...call, preparatory: true })), ...submitting],
    readBack: async (targets, signal) =>
      sent ? own.readBack(targets, signal) : new Map([[target, unchanged("No VM job was submitted.")]]),
  } satisfies Step;
}

const archiveOf = (seeds: readonly Seed[]) =>
  tarball(new Map(seeds.map((seed) => [seedName(seed.name), seedDisk(seed)])));
const secondsOf = (minutes: number) => Math.ceil(minutes * 60);
const tokenSeconds = ({ tokenHours }: Fleet["settings"]) => secondsOf(tokenHours * 60);
