import { Disposable, Uri, window, workspace } from "vscode";
import { GetJobsWantingRoom, type Row } from "../../../server/src/lsp/protocol";
import { isSubmitFileOpen, savedSubmitFile } from "../actions/submit";
import { registerCommand } from "../commands";
import type { Context } from "../context";
import { pick, queryingPools } from "../pick";
import { pickPool } from "../pick-pool";
import { Follower } from "./follower";
import { askGoal, askManner } from "./questions";
import { review } from "./review";

const WORDING = { choose: "Make room for which job?", nothingToChoose: "No job is idle." };

export function registerPlanner(context: Context): Disposable[] {
  const { server } = context;
  const follower = new Follower(server);

  // The view's title passes whichever row has the focus, so that says nothing of the pool.
  async function planDrain(): Promise<void> {
    const pool = await pickPool(server, "Plan a drain in which pool?");
    if (pool === undefined) return;
    const goal = await askGoal(server, openSubmitFile());
    if (goal?.kind === "submitFile") await savedSubmitFile(Uri.file(goal.path));
    const manner = goal && (await askManner());
    if (manner) await review(context, follower, { pool, goal, ...manner });
  }

  async function makeRoom(row?: Row): Promise<void> {
    const job =
      row?.pool !== undefined && row.waiting !== undefined
        ? { pool: row.pool, value: row.waiting }
        : (await pick(await queryingPools((token) => server.request(GetJobsWantingRoom, {}, token)), WORDING)).at(0);
    if (!job) return;
    const manner = await askManner();
    if (manner)
      await review(context, follower, { pool: job.pool, goal: { kind: "queued", job: job.value }, ...manner });
  }

  return [
    Disposable.from(follower),
    registerCommand("poolkeeper.planDrain", planDrain),
    registerCommand("poolkeeper.makeRoom", makeRoom),
  ];
}

/** The server reads it with all that it includes, which an untrusted workspace must not bring about. */
function openSubmitFile(): string | undefined {
  const uri = window.activeTextEditor?.document.uri;
  return workspace.isTrusted && isSubmitFileOpen() && uri?.scheme === "file" ? uri.fsPath : undefined;
}
