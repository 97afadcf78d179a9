import type { ClassAd } from "../../../classad/ad";
import { printExpression } from "../../../classad/printer";
import { UserError } from "../../../text/errors";
import { count } from "../../../text/wording";
import { editJobs } from "../../../tools/condor-act-on-jobs";
import { exactly } from "../../jobs/constraint";
import { isOnMachine, UNFINISHED } from "../../jobs/states";
import { groupBy } from "../../model/group";
import { toJob } from "../../model/job";
import { isHarmless, isSecretName } from "../../snapshot/secrets";
import { parseAssignment, sameExpression, warningsAbout } from "./assignment";
import { batchOf, describeFactories, inParts } from "./batches";
import { changed, unchanged } from "./evidence";
import { jobAction, type JobChange } from "./job-action";
import { tally } from "./summary";

const TOOL = "condor_qedit";
const EXPOSED =
  "Put no secret in it: whoever may read the queue sees the value, as does ps while the command runs. The action log leaves it out.";
const LONGEST_SHOWN = 200;
const HIGHEST_PRIORITY = 2 ** 31 - 1;

export const edit = jobAction<{ readonly attribute: string; readonly value: string }>({
  tool: TOOL,
  offer: {
    subject: { kind: "job", states: UNFINISHED },
    title: "Edit Job Attribute",
    purpose: "to edit",
    button: "Edit",
    summary: "set an attribute of jobs",
    inputs: {
      attribute: {
        help: "its name, such as RequestMemory",
        prompt: "The attribute's name.",
        example: "RequestMemory",
        read: (text) => text.trim(),
        remark: (text) =>
          /^\s*[A-Za-z_]\w*\s*$/.test(text)
            ? undefined
            : { severity: "error", message: "Use letters, digits and underscores." },
      },
      value: {
        help: `a ClassAd expression. A string needs its own quotes: '"text"'`,
        prompt: 'The new value, as a ClassAd expression. Text needs "quotes".',
        read: (text) => text,
        // It brings the rules, which every action would otherwise wait for.
        remark: async (text) => (await import("../../filter")).checkExpression(text, "job"),
      },
    },
  },
  verb: ({ attribute }) => `Edit ${attribute} of`,
  change: ({ attribute, value }) =>
    setting(attribute, value.trim(), (running) =>
      running > 0
        ? [`${count(running, "running job")} may not see it until restarted, and keep the slots they have.`]
        : [],
    ),
});

export const priority = jobAction<{ readonly priority: number }>({
  tool: TOOL,
  offer: {
    subject: { kind: "job", states: UNFINISHED },
    title: "Set Job Priority",
    purpose: "whose priority to set",
    button: "Set Priority",
    summary: "set the order in which one user's jobs start",
    inputs: {
      priority: {
        help: "a whole number. Higher starts first, and the default is 0",
        prompt: "Among one user's jobs, those with a higher number run first. The default is 0.",
        read: readPriority,
      },
    },
  },
  verb: () => "Set the priority of",
  change: ({ priority }) =>
    setting("JobPrio", String(checked(priority)), () => [
      "Higher starts first, among one user's idle jobs on one schedd. It wins nothing against other users.",
    ]),
});

/** `12.0` is refused: it is a job's id, given where the priority belongs. */
function readPriority(text: string): number {
  return checked(/^\s*[+-]?\d+\s*$/.test(text) ? Number(text) : NaN);
}

function checked(priority: number): number {
  if (Number.isInteger(priority) && Math.abs(priority) <= HIGHEST_PRIORITY) return priority;
  throw new UserError(`Give a whole number from -${HIGHEST_PRIORITY} to ${HIGHEST_PRIORITY}, such as 10.`);
}

function setting(attribute: string, value: string, remarks: (running: number) => string[]): JobChange {
  const expr = parseAssignment(attribute, value);
  // The schedd rounds some sizes up, and keeps what it was given under this name.
  const unrounded = `${attribute}_RAW`;
  const secret = isSecretName(attribute) && !isHarmless(attribute, value);
  function shown(ad: ClassAd): string {
    const stored = ad.lookup(attribute);
    const text = stored ? printExpression(stored) : "not set";
    return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
  }
  return {
    attributes: [attribute, unrounded],
    whyNot: (ad) => (toJob(ad).state === "removed" ? "It is being removed." : undefined),
    consequences(jobs) {
      const ads = jobs.map(({ ad }) => ad);
      return [
        `${attribute} becomes ${value}. It is now: ${tally(ads.map(shown))}.`,
        ...(secret ? [EXPOSED] : []),
        ...warningsAbout(attribute, expr, ads),
        ...remarks(ads.filter(isOnMachine).length),
        ...describeFactories(jobs),
      ];
    },
    calls(share) {
      // One job that may not be edited can undo its whole command, and rights go by owner.
      const byOwner = groupBy(
        share.jobs,
        ({ ad }) => toJob(ad).owner,
        (own) => inParts(own, exactly),
      );
      return [...byOwner.values()].flat().map((part) => ({
        ...editJobs(exactly(part), attribute, value, batchOf(share, part)),
        unlogged: secret ? value : undefined,
      }));
    },
    judge({ target }, now) {
      if (!now) return unchanged(`${target} has left the queue.`);
      const arrived = [now.lookup(attribute), now.lookup(unrounded)].some((each) => each && sameExpression(each, expr));
      const state = secret ? `${arrived ? "" : "not "}as typed` : shown(now);
      return (arrived ? changed : unchanged)(`${attribute} of ${target} is ${state}.`);
    },
  };
}
