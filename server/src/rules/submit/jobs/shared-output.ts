import { findReferences } from "../../../macro/references";
import { hasUnknown } from "../../../macro/unknown";
import type { Job } from "../job";
import { aboutValue, type Line, type SubmitRule } from "../subject";

const OF_EACH_ITEM = /^(?:Item|ItemIndex|Row)$/i;
const OF_THE_CLUSTER = /^(?:Cluster|ClusterId|SUBMIT_FILE|SUBMIT_TIME|YEAR|MONTH|DAY)$/i;
const NOWHERE = /^(?:\/dev\/null|NUL)$/i;

export const sharedOutput: SubmitRule = {
  code: "shared-output",
  severity: "warning",
  title: "Many jobs that write one output file",
  explanation:
    "Each job replaces the file that `output` or `error` names, so only the last to finish is kept. Put " +
    "`$(Process)` into the name, or give each job its own `initialdir`. One `log` for all is as it should be.",
  example: {
    wrong: "executable = /bin/true\noutput = run.out\nqueue 10\n",
    right: "executable = /bin/true\noutput = run.$(Process).out\nqueue 10\n",
  },
  *check({ jobs }) {
    const writers = new Map<string, Job>();
    for (const job of jobs) {
      const { count, form, place, status, partial } = job.queue;
      if (count === 0 || partial || job.universe === "parallel") continue;
      for (const line of [job.line("output"), job.line("error")]) {
        if (!line || NOWHERE.test(line.value.text)) continue;
        const parts = [line, job.line("initialdir"), job.line("output_destination")].filter(
          (each) => each !== undefined,
        );
        if (job.has("initialdir") && !job.line("initialdir")) continue;
        const varies = new Set(parts.map((each) => variation(each, job)));
        if (varies.has("by job") || (varies.has("by item") && !repeatsItems(job))) continue;
        const file = parts.map(({ value }) => value.text).join("\n");
        const earlier = writers.get(file) ?? job;
        // Two that only may be reached can be alternatives.
        if (status === "active") writers.set(file, earlier);
        const isMany = count === undefined ? form !== "count" : count > 1;
        if (!isMany && earlier === job) continue;
        yield aboutValue(line, {
          message: `Several jobs write their ${line.command?.name ?? ""} to this one file, and each replaces the last. Put $(Process) into its name.`,
          related: [{ place, message: "They are queued here" }],
        });
      }
    }
  },
};

/** As in `queue 3 size in (1, 2)`. */
function repeatsItems({ queue: { form, place } }: Job): boolean {
  return form !== "count" && Number(/^queue\s+(\d+)\s/i.exec(place.source.text.slice(place.start, place.end))?.[1]) > 1;
}

/** How often the value may change, through any of the macros that it uses. */
function variation({ setting }: Line, { queue }: Job): "never" | "by item" | "by job" {
  let byItem = false;
  const variables = new Set(queue.variables.map((name) => name.toLowerCase()));
  const texts = new Set([setting.raw.text]);
  for (const text of texts) {
    const references = findReferences(text);
    // `$$(...)` and references within references are beyond this search.
    if (hasUnknown(text) || text.split("$").length - 1 > references.length) return "by job";
    for (const { name, function: called } of references) {
      if (OF_THE_CLUSTER.test(name) || called === "ENV") continue;
      if (OF_EACH_ITEM.test(name) || variables.has(name.toLowerCase())) {
        byItem = true;
        continue;
      }
      // `$(Process)` is among the macros that the file does not set.
      const macro = queue.setting(name);
      if (called !== "" || macro?.status !== "active") return "by job";
      texts.add(macro.raw.text);
    }
  }
  return byItem ? "by item" : "never";
}
