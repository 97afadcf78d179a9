import { KIB, MIB, parseSize } from "../../../submit/sizes";
import type { FileFinding } from "../../rule";
import { jobWith } from "../example";
import type { Job } from "../job";
import type { Subject, SubmitRule } from "../subject";
import { soundExpressions, whereTyped } from "./collect";
import { type Condition, conditionsOf, exclude, isEquality } from "./conditions";

/** A list of machines to avoid may be long, and each condition is compared with the earlier ones. */
const MOST_EARLIER = 100;
/** The unit of each attribute that has a `request_` command. */
const REQUESTED = new Map(Object.entries({ memory: MIB, disk: KIB, cpus: 1 }));

export const impossibleRequirements: SubmitRule = {
  code: "impossible-requirements",
  severity: "warning",
  title: "Requirements that no machine can meet",
  explanation:
    "Two conditions that are joined by `&&` ask for different things of one attribute, so the job stays idle for " +
    "ever. To accept either, join them with `||`, in parentheses.",
  example: {
    wrong: jobWith('requirements = Arch == "X86_64" && Arch == "aarch64"'),
    right: jobWith('requirements = Arch == "X86_64" || Arch == "aarch64"'),
  },
  *check(subject) {
    for (const { line, expression } of subject.shared(soundExpressions)) {
      if (!/^\+?(?:requirements|require_gpus)$/i.test(line.setting.name)) continue;
      if (/^false$/i.test(expression.text)) {
        yield whereTyped(line, {
          span: expression.root,
          message: "No machine meets false. To keep a job waiting, set hold = true.",
        });
      }
      const seen = new Map<string, Condition[]>();
      for (const condition of conditionsOf(expression.root, expression)) {
        const earlier = seen.get(condition.attribute) ?? [];
        const rival = earlier.find((each) => exclude(each, condition));
        if (earlier.length < MOST_EARLIER) seen.set(condition.attribute, [...earlier, condition]);
        if (!rival) continue;
        const both = `${expression.textOf(rival.node)} and ${expression.textOf(condition.node)}`;
        const cure = isEquality(rival) && isEquality(condition) ? "Join them with || to accept either" : "Drop one";
        yield whereTyped(line, {
          span: condition.node,
          message: `Nothing meets both ${both}, so the job never starts. ${cure}.`,
        });
      }
    }
    for (const job of subject.jobs) yield* belowRequests(job, subject);
  },
};

/** `condor_submit` adds a condition for each request. */
function* belowRequests(job: Job, subject: Subject): Iterable<FileFinding | undefined> {
  const setting = job.line("requirements")?.setting;
  const found = subject.shared(soundExpressions).find(({ line }) => line.setting === setting);
  if (!found) return;
  const { line, expression } = found;
  for (const condition of conditionsOf(expression.root, expression)) {
    const base = REQUESTED.get(condition.attribute);
    const request = job.line(`request_${condition.attribute}`);
    const value = base && request && parseSize(request.value.text, base).amount;
    if (!request || !value || !exclude({ ...condition, operator: ">=", value }, condition)) continue;
    yield whereTyped(line, {
      span: condition.node,
      message: `No slot meets this and has room for ${request.setting.name} = ${request.value.text}. Drop the condition.`,
    });
  }
}
