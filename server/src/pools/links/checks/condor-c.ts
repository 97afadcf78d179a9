import type { ClassAd } from "../../../classad/ad";
import { count, someOf } from "../../../text/wording";
import { ping } from "../../../tools/condor-ping";
import { collectorAds } from "../../../tools/condor-status";
import { ToolError } from "../../../tools/tool-error";
import { toJob } from "../../model/job";
import type { End } from "../end";
import { scheddAimedAt } from "../grid-resource";
import type { LinkCheck } from "../health";
import { isSameName, nameOf } from "../listing";
import { type Checker, collectorFor, listingOf, Obstacle, ok, scheddOf, unseen } from "./check";
import { checkMachines } from "./machines";

/** Held by a user, on request, or while the input files arrive. */
const HELD_ON_PURPOSE = [1, 15, 16];

export const checkCondorC: Checker = async function* (link, from, to) {
  const schedd = await scheddOf(from, link, "schedd");
  const isBeside = await from.isBeside(schedd);
  // First, since without a token Poolkeeper itself may be unable to read that pool.
  if (isBeside) await checkLogin(from, to);
  const [remote, listing] = [await scheddOf(to, link, "remoteSchedd"), await listingOf(to)];
  const jobs = (await from.gridJobs(nameOf(schedd))).filter((ad) =>
    isSameName(scheddAimedAt(ad.string("GridResource"), listing), nameOf(remote)),
  );
  const running = jobs.filter((ad) => toJob(ad).state === "running" && !isStranded(ad)).length;

  if (isBeside) yield await checkRight(from, to, nameOf(remote));
  else if (running === 0 && !jobs.some(isStranded)) yield tokenUnseen(schedd, from);
  yield* checkJobs(jobs, to, isBeside || running > 0 ? "warning" : "failed");
  yield* checkMachines(remote, to, to);
  if (running > 0) yield ok(`Pool ${to.name} is running ${count(running, "job")} of ${nameOf(schedd)}.`);
};

/** Asks the other collector as the grid manager does: from the schedd's host, with the user's tokens. */
async function checkLogin(from: End, to: End): Promise<void> {
  const collector = await collectorFor(from, to);
  try {
    await from.access.runner.run(collectorAds(collector, "schedds", { attributes: ["Name"] }), from.signal);
  } catch (error) {
    const kind = error instanceof ToolError ? error.kind : undefined;
    if (kind === "unauthenticated" || kind === "denied") throw new Obstacle(noToken(to));
    if (kind !== "unreachable" && kind !== "timed-out" && kind !== "unknown-name") throw error;
    const check = unseen(error);
    const message = `Pool ${to.name} cannot be reached from the schedd's host, so jobs for it stay idle. ${check.message}`;
    throw new Obstacle({ ...check, result: "failed", cause: "pool-unreachable", message });
  }
}

async function checkRight(from: End, to: End, name: string): Promise<LinkCheck> {
  const call = ping(await collectorFor(from, to), { type: "schedd", name }, "WRITE");
  const { verdict, identity = "you" } = await from.access.runner.run(call, from.signal);
  if (verdict === "unauthenticated") return noToken(to);
  if (verdict === "allowed") return ok(`The schedd ${name} takes your jobs, as ${identity}. Each user needs a token.`);
  return {
    result: "failed",
    cause: "missing-right",
    message: `The schedd ${name} denies WRITE to ${identity}, so it takes no job of yours.`,
    cure: `Ask the admin of ${to.name} to add ${identity} to ALLOW_WRITE there, and for a token that is not limited to READ.`,
  };
}

function* checkJobs(jobs: readonly ClassAd[], to: End, result: "warning" | "failed"): Iterable<LinkCheck> {
  const stranded = jobs.filter(isStranded);
  if (stranded.length > 0) {
    const owners = someOf([...new Set(stranded.map((ad) => toJob(ad).owner))]);
    yield {
      result,
      cause: "condor-c-token",
      message: `For ${count(stranded.length, "job")} of ${owners}, pool ${to.name} seems down. That is how a missing Condor-C token shows: they stay idle, not held.`,
      cure: `${tokenCure(to)} The grid manager tries again within five minutes.`,
    };
  }
  const held = jobs.filter(
    (ad) => toJob(ad).state === "held" && !HELD_ON_PURPOSE.includes(ad.number("HoldReasonCode") ?? 0),
  );
  if (held.length > 0) {
    yield {
      result: "warning",
      cause: "held-jobs",
      message: `Of the jobs for pool ${to.name}, ${held.length} went on hold.`,
      cure: "Mend what the hold reason names, and release them.",
      detail: held[0]?.string("HoldReason"),
    };
  }
}

function noToken(to: End): LinkCheck {
  return {
    result: "failed",
    cause: "condor-c-token",
    message: `On the schedd's host you have no token that pool ${to.name} accepts. Your jobs for it stay idle, not held.`,
    cure: tokenCure(to),
  };
}

function tokenUnseen(schedd: ClassAd, from: End): LinkCheck {
  const host = schedd.string("Machine") ?? nameOf(schedd);
  return {
    result: "unknown",
    cause: "cannot-see",
    message: `The token that counts is each user's own on ${host}, and the tools of pool ${from.name} run elsewhere.`,
    cure: `Send a probe. Or verify on ${host}, or give the pool an "ssh" to it.`,
  };
}

const tokenCure = ({ name }: End) =>
  `Ask the admin of ${name} for a token with READ and WRITE, and keep it in the user's ~/.condor/tokens.d on the schedd's host.`;

export const isStranded = (job: ClassAd) => job.number("GridResourceUnavailableTime") !== undefined;
