/** Submitting placeholders. */
import type { Step, StepCall } from "../../pools/actions/action";
import type { StockSettings } from "../../pools/settings/interactive";
import { UserError } from "../../text/errors";
import { someOf } from "../../text/wording";
import type { ToolCall } from "../../tools/call";
import { scheddJobs } from "../../tools/condor-q";
import { submitStep } from "../submit-own";
import { isCounted, type Launch, lineKey } from "./model";
import type { Shelf, Sight } from "./observe";
import { PLACEHOLDER_ATTRIBUTES, placeholderText, toPlaceholder } from "./placeholder";
import { rosterSubmission } from "./roster";
import { ownersOf } from "./schedule";
import { describeSome } from "./wording";

/** The users other than the account. */
export const othersOf = (settings: StockSettings) => ownersOf(settings).filter((user) => user !== settings.account);

/** It comes before any launch. As the account's own job, it also gives the account its user record. */
export function rosterSteps({ shelf, settings }: Sight): Step[] {
  const users = othersOf(settings);
  if (users.every((user) => shelf.roster.fresh.includes(user))) return [];
  return [submitStep(shelf, rosterSubmission(shelf, users))];
}

/** The caller sees to it that the schedd takes us for the account. */
export function launchStep({ shelf, settings }: Sight, launch: Launch): Step {
  const { requirements, attributes } = settings;
  const step = submitStep(shelf, {
    target: describeSome(launch.count, launch.size, launch.owner),
    text: placeholderText({ tag: shelf.tag, ...launch, requirements, attributes }),
    consequences: ["Each holds a slot and does no work, and counts towards its owner's usage."],
  });
  return { ...step, calls: [lastLook(shelf, launch), ...step.calls.map((call) => withCure(call, shelf, launch))] };
}

/** A plan can wait for an answer, and a killed controller's last submission can land late. This runs just before ours. */
function lastLook({ access, schedd, constraint }: Shelf, launch: Launch): ToolCall<void> {
  const query = scheddJobs(access.collector, schedd.name, { constraint, attributes: PLACEHOLDER_ATTRIBUTES });
  return {
    ...query,
    gist: "count the placeholders once more",
    parseFailure: undefined,
    parse(output) {
      const seen = query.parse(output).map((ad) => toPlaceholder(ad, 0));
      const present = seen.filter((each) => isCounted(each) && lineKey(each) === lineKey(launch));
      if (present.length + launch.count <= launch.wanted) return;
      const found = `The queue now has ${someOf(present.map(({ id, state }) => `${id} (${state})`))}.`;
      throw new UserError(
        `That would pass the count of ${launch.wanted}. ${found} Remove any that is held, and plan again.`,
      );
    },
  };
}

/** The schedd has the same words for every reason not to let the account submit as another. */
function withCure(call: StepCall, { tag, schedd }: Shelf, { owner }: Launch): StepCall {
  const refusal =
    `The schedd ${schedd.name} does not let ${tag.account} submit as ${owner}. ${tag.account} must be in ` +
    `QUEUE_SUPER_USERS, and QUEUE_SUPER_USER_MAY_IMPERSONATE must match "${owner}". If that is unset, ${owner} ` +
    `must have submitted a job there before. Or let ${owner} run a controller of their own.`;
  const submit = call as ToolCall<ReadonlyMap<string, string>>;
  return {
    ...submit,
    parseFailure(exit) {
      const refusals = submit.parseFailure?.(exit);
      if (!refusals || !exit.stderr.includes("when active owner is")) return refusals;
      return new Map([...refusals.keys()].map((target) => [target, refusal]));
    },
  };
}
