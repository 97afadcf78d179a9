import { wordsOf } from "../../text/wording";
import { ACTIONS } from "../actions/actions";
import { whyReadOnly, type Pool } from "../pool";
import type { Check } from "./check";

/** Without it, nothing of a pool can be seen. */
export const ESSENTIAL_TOOL = "condor_status";

const READING_TOOLS = new Map([
  [ESSENTIAL_TOOL, "every view and action"],
  ["condor_q", "the queues"],
  ["condor_history", "job history"],
  ["condor_fetchlog", "daemons' logs"],
  ["condor_ping", "the check of your rights"],
]);

/** Each tool that the pool has a use for, with what is turned off without it. */
export function toolUses(pool: Pool): ReadonlyMap<string, readonly string[]> {
  const uses = new Map([...READING_TOOLS].map(([tool, use]) => [tool, [use]]));
  for (const [name, { tools }] of whyReadOnly(pool) === undefined ? Object.entries(ACTIONS) : []) {
    const use = `the action "${wordsOf(name)}"`;
    for (const tool of tools.filter((each) => each !== ESSENTIAL_TOOL))
      uses.set(tool, [...(uses.get(tool) ?? []), use]);
  }
  return uses;
}

/** `missing` gives the cause and the cure for each tool that cannot be run. */
export function checkTools(
  uses: ReadonlyMap<string, readonly string[]>,
  missing: ReadonlyMap<string, string>,
): Check[] {
  if (missing.size === 0) return [{ subject: "tools", result: "ok", message: `All ${uses.size} tools were found.` }];
  // Where HTCondor is not installed at all, one line says so.
  const lacks = [...missing].filter(([tool]) => tool === ESSENTIAL_TOOL || !missing.has(ESSENTIAL_TOOL));
  return lacks.map(([tool, why]) => {
    const [cause, ...cure] = why.split(/(?<=\.) /);
    return {
      subject: "tools",
      result: tool === ESSENTIAL_TOOL ? "failed" : "warning",
      cause: "missing-tool",
      message: `${cause ?? ""} That turns off ${new Intl.ListFormat("en").format(uses.get(tool) ?? [])}.`,
      cure: cure.join(" "),
    };
  });
}
