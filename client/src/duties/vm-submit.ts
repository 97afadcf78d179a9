import { type Disposable, window } from "vscode";
import {
  CheckVmAnswer,
  GetVmQuestions,
  PlanVmJob,
  PreviewVmJob,
  VM_DESTINATION,
  type VmAnswers,
  type VmPreview,
  type VmQuestion,
} from "../../../server/src/lsp/protocol";
import { type MakePlan, performPlan } from "../actions/perform";
import { messageOf, registerCommand } from "../commands";
import type { Context } from "../context";
import { cancellably } from "../progress";
import { ask } from "../recipes/ask";
import { choose, heading, noteRows } from "../recipes/quick-input";
import type { RowNode } from "../views/tree-item";
import { dutyOf } from "./choose";

const TITLE = "Submit VM Job";

export function registerVmSubmit(context: Context): Disposable {
  const { server, documents } = context;
  // They are offered again for as long as the window is open, so that leaving loses nothing.
  let answers: VmAnswers = {};

  /** Another destination starts afresh, since a fleet's settings are its defaults. */
  function answersWith(key: string, text: string): VmAnswers {
    return { ...((key !== VM_DESTINATION || text === answers[key]) && answers), [key]: text };
  }

  async function askOne(question: VmQuestion, first: boolean) {
    const { key, title } = question;
    const frame = { title: `${TITLE}: ${title}`, buttons: first ? [] : ["back" as const] };
    return ask<{ given: VmAnswers }>(question, frame, async (text, final) => {
      const given = answersWith(key, text);
      const refusal = await server.request(CheckVmAnswer, { answers: given, key, final }).catch(messageOf);
      return refusal === null ? { given } : { refusal };
    });
  }

  /** A failure is shown in the same list, from which an answer can be changed. */
  async function review() {
    const preview = await cancellably("Counting the hosts that could run it", (token) =>
      server.request(PreviewVmJob, { answers }, token).catch(messageOf),
    );
    const frame = { title: `${TITLE}: Review`, buttons: ["back" as const] };
    if (typeof preview === "string")
      return choose<never, "back">(noteRows(preview), { ...frame, placeholder: "It cannot be submitted" });

    await window.showTextDocument(await documents.hold("vm-job.sub", preview.submitFile), { preserveFocus: true });
    const submit = { label: "$(run) Submit...", description: "Shows the plan first", value: preview };
    const items = [submit, heading("Hosts"), ...preview.hosts.flatMap(noteRows)];
    return choose(items, { ...frame, placeholder: "The submit file is in the editor" });
  }

  /** Through the questions to the review. Nothing, if the user leaves. */
  async function walk(from: number): Promise<VmPreview | undefined> {
    for (let index = from; ;) {
      const question = (await server.request(GetVmQuestions, { answers }))[index];
      const result = await (question ? askOne(question, index === 0) : review());
      if (result === "back") index--;
      else if (typeof result !== "object") return undefined;
      else if ("submitFile" in result) return result;
      else [answers, index] = [result.given, index + 1];
    }
  }

  return registerCommand("poolkeeper.submitVmJob", async (row?: RowNode) => {
    const fleet = dutyOf(row, "submitVmJob")?.duty;
    if (fleet !== undefined) answers = answersWith(VM_DESTINATION, fleet);
    const preview = await walk(fleet === undefined ? 0 : 1);
    const makePlan: MakePlan = (token) => server.request(PlanVmJob, { answers }, token);
    if (preview) await performPlan(context, { pool: preview.pool, button: "Submit", makePlan });
  });
}
