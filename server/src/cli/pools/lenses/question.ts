/** What the command line asks about. It is read before any pool is contacted. */
import { existsSync } from "node:fs";
import path from "node:path";
import type { Host } from "../../../classad/run";
import { Configuration } from "../../../config/configuration";
import type { Surroundings } from "../../../config/model";
import { languageOf } from "../../../editor/recognise";
import type { Proposal } from "../../../pools/what-if/knobs";
import { type Daemon, type Policy, policyOf } from "../../../pools/what-if/policies";
import { proposalOf } from "../../../pools/what-if/proposal";
import { SubmitDescription } from "../../../submit/description";
import { UsageError, UserError } from "../../../text/errors";
import { linesOf } from "../../../text/source";
import { Disk } from "../../../tools/disk";
import { readableFile, readSource } from "../../input";

export interface AskedPolicy {
  readonly policy: Policy;
  readonly proposal: Proposal;
}

type Question = { readonly submit: SubmitDescription } | { readonly policies: readonly AskedPolicy[] };

const ASSIGNMENT = /^[\w.]+\s*=/;
const EXAMPLES = "such as START, PREEMPT, SYSTEM_PERIODIC_HOLD or SUBMIT_REQUIREMENT_NAME";

export function readQuestion(
  subject: string,
  more: readonly string[],
  host: Host,
  machine: Surroundings["machine"],
): Question {
  if (ASSIGNMENT.test(subject) && !existsSync(subject)) {
    return { policies: policiesIn(assigned([subject, ...more], { host, machine }), []) };
  }
  const surroundings = { files: new Disk(), host, machine };
  if (readableFile(subject).isDirectory()) return { policies: policiesIn(inFolder(subject, surroundings), more) };
  const source = readSource(subject);
  if (languageOf(source.path, () => source.text) !== "submit") {
    return { policies: policiesIn(Configuration.around(source.path, surroundings), more, source.path) };
  }
  if (more.length > 0) throw new UsageError(`${subject} is a submit file, so it has no knobs to name. Give it alone.`);
  return { submit: new SubmitDescription(source, surroundings) };
}

/** They are read as one more file after the daemons' own. A named variant is put into its list. */
function assigned(assignments: readonly string[], surroundings: Omit<Surroundings, "files">): Configuration {
  const lines = assignments.flatMap((assignment) => {
    if (!ASSIGNMENT.test(assignment)) throw new UsageError(`"${assignment}" is not KNOB=EXPR. Quote each one whole.`);
    const { kind, tag } = policyOf(assignment.replace(/\s*=.*/s, "")) ?? {};
    const line = assignment.replace(/\r?\n/g, " ");
    return kind && tag ? [line, `${kind}_NAMES = $(${kind}_NAMES) ${tag}`] : [line];
  });
  const source = { path: path.resolve("arguments"), text: `${lines.join("\n")}\n` };
  const files = { read: (file: string) => (file === source.path ? source : "missing"), list: () => undefined };
  return new Configuration({ focus: source.path }, { ...surroundings, files });
}

function inFolder(folder: string, surroundings: Surroundings): Configuration {
  const root = path.resolve(folder, "condor_config");
  return new Configuration(existsSync(root) ? { root } : { directory: path.resolve(folder) }, surroundings);
}

/** Without names, those that `file` sets, unless it is the root of the tree. */
function policiesIn(configuration: Configuration, names: readonly string[], file?: string): AskedPolicy[] {
  refuseFaults(configuration);
  const wholeTree = file === undefined || file === configuration.tree.root;
  const set = configuration.reading.definitions
    .filter(
      ({ status, use, place }) => status !== "skipped" && (wholeTree || (use?.place ?? place).source.path === file),
    )
    .flatMap(({ name }) => policyOf(name) ?? []);
  const policies = names.length > 0 ? names.map(named) : set;
  if (policies.length === 0) throw new UsageError(`This sets no policy that can be judged, ${EXAMPLES}.`);
  const proposals: Partial<Record<Daemon, Proposal>> = {};
  return [...new Map(policies.map((policy) => [policy.knob, policy])).values()].map((policy) => ({
    policy,
    proposal: (proposals[policy.daemon] ??= proposalOf(configuration, policy.daemon)),
  }));
}

function named(name: string): Policy {
  const policy = policyOf(name);
  if (policy) return policy;
  throw new UsageError(`"${name}" is no policy that can be judged. Name one ${EXAMPLES}.`);
}

/** The root may name files of another machine, and those are only unknown. */
function refuseFaults({ reading }: Configuration): void {
  const fault = reading.faults.find(({ kind, status }) => status === "active" && !kind.endsWith("-file"));
  if (!fault) return;
  const { source, start } = fault.place;
  const line = linesOf(source).positionAt(start).line + 1;
  throw new UserError(`HTCondor would refuse this. ${path.relative(".", source.path)}:${line}: ${fault.message}`);
}
