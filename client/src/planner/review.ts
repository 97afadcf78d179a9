import { type CancellationToken, window } from "vscode";
import { ChooseDrains, type DrainChoice, type DrainChoiceParams } from "../../../server/src/lsp/protocol";
import { perform } from "../actions/perform";
import type { Context } from "../context";
import { literal } from "../literal";
import { cancellably } from "../progress";
import type { Follower } from "./follower";
import { askCap } from "./questions";

const [DRAIN, FOLLOW, CHANGE_CAP] = ["Drain...", "Follow", "Change Cap..."];
/** The notification hides itself while the plan is being read. */
const HOW_TO_RUN = "\nTo run this, choose Drain in its notification, under the status bar's bell.\n";

/** Shows the plan until the user drains by it, or leaves it. */
export async function review(context: Context, follower: Follower, asked: DrainChoiceParams): Promise<void> {
  const { server, documents } = context;
  let params = asked;
  let accepted: DrainChoice | undefined;
  for (;;) {
    const choice = await cancellably(`Planning a drain in ${params.pool}`, (token) =>
      server.request(ChooseDrains, params, token),
    );
    const text = choice.report + (isRunnable(choice) ? HOW_TO_RUN : "");
    await window.showTextDocument(await documents.hold(`Drain plan for ${params.pool}.txt`, text));
    // A notification can wait for hours, so what was accepted is run only if it is still the plan.
    if (accepted?.machines.join() === choice.machines.join()) return drain(context, follower, params, choice);

    const answer = await offer(choice, accepted ? "The pool has changed, and so has the plan. " : "");
    if (answer === undefined) return;
    if (answer === FOLLOW) return follower.follow(params.pool, choice.underWay, choice.options.resume);
    accepted = answer === DRAIN ? choice : undefined;
    if (answer === CHANGE_CAP) {
      params = { ...params, cap: (await askCap(server, choice.capWanted ?? choice.capCores)) ?? params.cap };
    }
  }
}

function isRunnable({ verdict, readOnly }: DrainChoice): boolean {
  return verdict === "drain" && readOnly === undefined;
}

function offer(choice: DrainChoice, preface: string) {
  const { verdict, summary, underWay, capWanted, readOnly, snapshot } = choice;
  const buttons = [
    isRunnable(choice) && DRAIN,
    verdict === "needless" && underWay.length > 0 && !snapshot && FOLLOW,
    (verdict === "drain" || capWanted !== undefined) && CHANGE_CAP,
  ].filter((button) => button !== false);
  const show = verdict === "impossible" ? window.showWarningMessage : window.showInformationMessage;
  const caveat = verdict === "drain" && readOnly !== undefined ? ` ${readOnly}` : "";
  return show(literal(preface + summary + caveat), ...buttons);
}

async function drain(
  context: Context,
  follower: Follower,
  params: DrainChoiceParams,
  choice: DrainChoice,
): Promise<void> {
  const { machines: targets, options, underWay } = choice;
  const { pool } = params;
  async function recheck(token: CancellationToken): Promise<void> {
    const { drainingCores, capCores } = await context.server.request(ChooseDrains, params, token);
    // Others may have begun to drain while the dialog was open.
    if (capCores - drainingCores >= choice.cores) return;
    throw new Error("The pool has changed, and the plan would now pass the cap, so nothing was drained. Plan again.");
  }
  // A part of the machines would lose work, and still not meet the goal.
  const outcomes = await perform(context, { action: "drain", options, pool, targets }, "Drain", {
    allOrNone: true,
    recheck,
  });
  const begun = outcomes?.filter(({ result }) => result !== "failed").map(({ target }) => target) ?? [];
  if (begun.length > 0)
    await follower.follow(pool, [...underWay, ...begun], options.resume, targets.length - begun.length);
}
