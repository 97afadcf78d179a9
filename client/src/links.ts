import { Disposable, EventEmitter, ProgressLocation, window } from "vscode";
import {
  PlanProbes,
  type ProbeableLinks,
  ProbesProgressed,
  RunPlan,
  type TargetOutcome,
  VerifyLinks,
} from "../../server/src/lsp/protocol";
import { confirm } from "./actions/confirm";
import { registerCommand } from "./commands";
import type { Context } from "./context";
import { literal } from "./literal";
import { cancellably } from "./progress";

const SEND = "Send Probes";

export function registerLinks(context: Context): Disposable[] {
  const progressed = new EventEmitter<string>();
  return [
    Disposable.from(progressed),
    context.server.onNotification(ProbesProgressed, ({ message }) => progressed.fire(message)),
    // The dashboard names a link. From the palette, all are checked.
    registerCommand("poolkeeper.verifyLinks", (named?: { link?: string }) => verify(context, named?.link, progressed)),
  ];
}

async function verify(context: Context, link: string | undefined, progressed: EventEmitter<string>): Promise<void> {
  const report = await showReport(context, link);
  if (report.probeable.length === 0) return;
  const offer = `${report.summary} Only a probe, a tiny job, shows that jobs get across.`;
  if ((await window.showInformationMessage(offer, SEND)) !== SEND) return;

  const probes = [];
  try {
    for (const links of report.probeable) probes.push(...(await probe(context, links, progressed)));
  } finally {
    if (probes.length > 0) await showReport(context, link, probes);
  }
}

async function showReport({ server, documents }: Context, link?: string, probes?: readonly TargetOutcome[]) {
  const report = await cancellably(`Checking ${link ?? "the links"}`, (token) =>
    server.request(VerifyLinks, { link, probes }, token),
  );
  await window.showTextDocument(await documents.hold("Links.txt", report.text), { preview: false });
  return report;
}

async function probe({ server, details }: Context, links: ProbeableLinks, progressed: EventEmitter<string>) {
  const plan = await cancellably("Planning the probes", (token) => server.request(PlanProbes, links, token));
  if (!(await confirm(plan, SEND, details))) return [];
  const options = { location: ProgressLocation.Notification, title: "Waiting for the probes", cancellable: true };
  // After Cancel the request still ends with outcomes, which say whether the probes were removed.
  return window.withProgress(options, async (progress, token) => {
    const listener = progressed.event((message) => progress.report({ message: literal(message) }));
    return server.request(RunPlan, { id: plan.id }, token).finally(() => void listener.dispose());
  });
}
