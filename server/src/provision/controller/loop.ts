/** The reconcile loop. Each duty goes round at its own pace, so that one which hangs delays no other. */
import { setTimeout as pause } from "node:timers/promises";
import type { ActionLog } from "../../pools/actions/log";
import { DEFAULT_INTERVAL_SECONDS } from "../../pools/settings/controller";
import type { Duties } from "../duties";
import { dutyName } from "../tags";
import { dryRun } from "./dry-run";
import { describeFailure } from "./failure";
import { Journal, type Sink } from "./journal";
import { Keeper } from "./keeper";
import { describeHolder, type Holder } from "./lease/holder";

/** The longest that mended settings, or a lease that was given back, go unnoticed. */
const WATCH_SECONDS = 10;

export interface Controller {
  /** Reads the settings anew. */
  readonly load: () => Duties;
  readonly self: Holder;
  readonly log: ActionLog;
  readonly sink: Sink;
}

/** One round of every duty. False if any failed. */
export async function runOnce({ load, self, log, sink }: Controller, signal: AbortSignal): Promise<boolean> {
  const loaded = load();
  const rounds = loaded.duties.map(async (duty) => {
    const keeper = new Keeper(self, log, new Journal(sink, dutyName(duty.tag)));
    const ending = await keeper.round(duty, intervalOf(loaded), signal);
    await keeper.leave();
    return ending;
  });
  return !(await Promise.all(rounds)).includes("failed");
}

/** The plans of one round. False if any could not be made. */
export async function runDry({ load, sink }: Controller, signal: AbortSignal): Promise<boolean> {
  const runs = load().duties.map((duty) => dryRun(duty, new Journal(sink, dutyName(duty.tag)), signal));
  return (await Promise.all(runs)).every(Boolean);
}

/** Resolves once the signal has aborted and the leases are given back. */
export async function runUntilStopped(controller: Controller, signal: AbortSignal): Promise<void> {
  const { load, self, sink } = controller;
  const journal = new Journal(sink);
  const kept = new Map<string, Promise<void>>();
  journal.say({ level: "info", code: "started", message: `Poolkeeper ${self.release} is ${describeHolder(self)}.` });
  while (!signal.aborted) {
    journal.nextRound();
    const loaded = attempt(load, (error) => {
      const message = `Nothing is done until the settings are mended. ${describeFailure(error)}`;
      journal.state({ level: "error", code: "bad-settings", message });
    });
    if (loaded?.duties.length === 0) {
      journal.state({ level: "warning", code: "no-duties", message: "The settings list nothing to maintain." });
    }
    for (const name of loaded?.duties.map(({ tag }) => dutyName(tag)) ?? []) {
      const forget = () => void kept.delete(name);
      if (!kept.has(name)) kept.set(name, keep(name, controller, signal).then(forget));
    }
    await rest(Math.min(intervalOf(loaded), WATCH_SECONDS), signal);
  }
  await Promise.all(kept.values());
  journal.say({
    level: "info",
    code: "stopped",
    message: "The controller has stopped. Its jobs are left as they are.",
  });
}

/** Goes on while the settings can be read and list the duty. */
async function keep(name: string, { load, self, log, sink }: Controller, signal: AbortSignal): Promise<void> {
  const keeper = new Keeper(self, log, new Journal(sink, name));
  do {
    const began = performance.now();
    const loaded = attempt(load);
    const duty = loaded?.duties.find(({ tag }) => dutyName(tag) === name);
    if (!duty) break;
    const interval = intervalOf(loaded);
    const ending = await keeper.round(duty, interval, signal);
    const seconds = ending === "standing-by" ? Math.min(interval, WATCH_SECONDS) : interval;
    // A slow schedd gets some rest even from rounds that outlast the interval.
    await rest(Math.max(seconds - (performance.now() - began) / 1000, seconds / 4), signal);
  } while (!signal.aborted);
  await keeper.leave();
}

function attempt(load: () => Duties, onError?: (error: unknown) => void): Duties | undefined {
  try {
    return load();
  } catch (error) {
    onError?.(error);
    return undefined;
  }
}

function intervalOf(loaded: Duties | undefined): number {
  return loaded?.settings.controller?.interval ?? DEFAULT_INTERVAL_SECONDS;
}

function rest(seconds: number, signal: AbortSignal): Promise<void> {
  return pause(seconds * 1000, undefined, { signal }).catch(() => undefined);
}
