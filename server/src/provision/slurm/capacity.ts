/** Which slots would accept a pilot, and what they could give it. No I/O. */
import type { ClassAd } from "../../classad/ad";
import { literal } from "../../classad/ast";
import { Evaluator } from "../../classad/evaluator";
import { parseExpression } from "../../classad/parser";
import { printValue } from "../../classad/printer";
import type { Host } from "../../classad/run";
import { ERROR, Scope, truthOf, UNDEFINED } from "../../classad/value";
import { SILENT_SECONDS } from "../../pools/model/health";
import { isFree, toSlot } from "../../pools/model/slot";
import { emptied } from "../../pools/planner/fit";
import type { SlurmSettings } from "../../pools/settings/slurm";
import { SubmitDescription } from "../../submit/description";
import { jobAdOf } from "../../submit/job-ad";
import type { Submitter } from "../../submit/job-ad/submitter";
import type { Capacity, Size } from "./model";
import { pilotSubmitText } from "./pilot-submit";
import { NOTHING } from "./plan/size";

const SMALLEST: Size = { cores: 1, memoryMiB: 128, gpus: 0 };

/** The ad of the smallest pilot, as condor_submit would make it. */
export function probeFor(settings: SlurmSettings, host: Host, from: Partial<Submitter> = {}): ClassAd {
  const text = pilotSubmitText(settings, [{ ...SMALLEST, features: [] }]);
  const description = new SubmitDescription({ path: "/pilot.sub", text }, { host });
  return jobAdOf(description, 0, { ...from, owner: settings.account });
}

/** `slots` are those that outlast their jobs. */
export function capacityOf(slots: readonly ClassAd[], probe: ClassAd, settings: SlurmSettings, host: Host): Capacity[] {
  const evaluator = new Evaluator(host);
  const prepare = (text: string) => evaluator.prepare(parseExpression(text).expr);
  const test = (text: string) => {
    const evaluate = prepare(text);
    return (my: ClassAd, target: ClassAd) => truthOf(evaluate(Scope.of(my, target))) === true;
  };
  const accepts = test("MY.Requirements");
  const features = Object.entries(settings.features).map(([name, text]) => ({ name, holds: test(text) }));
  const rackOf = prepare(settings.rackAttribute ?? "undefined");

  return slots.flatMap((ad): Capacity | [] => {
    const slot = toSlot(ad);
    if (slot.backfill || !isOn(ad, host.now())) return [];
    const empty = emptied(ad);
    const total = sizeOf(empty);
    // A draining slot refuses everything and hides its START, so only the pilot's side can be asked.
    const matches = (pilot: ClassAd) => accepts(pilot, empty) && (slot.draining || accepts(empty, pilot));
    // Some machines take only large jobs, or only those that use their GPUs.
    if (!matches(probe) && !matches(resized(probe, total))) return [];
    const rack = rackOf(Scope.of(ad));
    return {
      machine: slot.startd,
      partitionable: slot.type === "Partitionable",
      total,
      free: isFree(slot) ? sizeOf(ad) : NOTHING,
      features: features.filter(({ holds }) => holds(probe, empty)).map(({ name }) => name),
      ...(rack !== UNDEFINED && rack !== ERROR && { rack: typeof rack === "string" ? rack : printValue(rack) }),
    };
  });
}

function isOn(ad: ClassAd, now: number): boolean {
  return !ad.boolean("Offline") && !ad.boolean("Absent") && now - (ad.number("LastHeardFrom") ?? now) <= SILENT_SECONDS;
}

function sizeOf(ad: ClassAd): Size {
  const { cpus, memoryMiB, gpus } = toSlot(ad);
  return { cores: Math.floor(cpus), memoryMiB: Math.floor(memoryMiB), gpus: Math.floor(gpus) };
}

function resized(pilot: ClassAd, { cores, memoryMiB, gpus }: Size): ClassAd {
  const requests = { RequestCpus: cores, RequestMemory: memoryMiB, RequestGPUs: gpus };
  return pilot.with(Object.entries(requests).map(([name, amount]) => [name, literal(BigInt(amount))]));
}
