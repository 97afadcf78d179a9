/** Each gives undefined if the user backs out. */
import { basename } from "node:path";
import { window } from "vscode";
import { CheckDrainInput, type DrainChoiceParams, type DrainGoal } from "../../../server/src/lsp/protocol";
import { literal } from "../literal";
import { asValidation } from "../remark";
import type { Server } from "../server";
import { askCount, askSize } from "../size";

const TITLE = "Plan a Drain";
const BOX = { title: TITLE, ignoreFocusOut: true };
const GROUP = /^\s*([A-Za-z_]\w*)\s*(?:=\s*"?([^="].*?)"?\s*)?$/;

const MANNERS = [
  {
    objective: "least-loss",
    speed: "graceful",
    label: "Lose the least work",
    description: "Jobs get their retirement time",
  },
  { objective: "soonest", speed: "graceful", label: "Free soonest", description: "Jobs get their retirement time" },
  {
    objective: "least-loss",
    speed: "quick",
    label: "Free now",
    description: "Evict at once, where that loses the least",
  },
] as const;

export async function askGoal(server: Server, submitFile: string | undefined): Promise<DrainGoal | undefined> {
  const forFile = (path: string) => ({
    label: literal(`Room for ${basename(path)}`),
    description: "A machine that its job would match",
    ask: (): Promise<DrainGoal> => Promise.resolve({ kind: "submitFile", path }),
  });
  const goals = [
    { label: "Whole machines", description: "So many, of at least some size", ask: () => askMachines(server) },
    { label: "A whole group", description: "Such as a rack", ask: askGroup },
    ...(submitFile === undefined ? [] : [forFile(submitFile)]),
  ];
  return (await window.showQuickPick(goals, { title: TITLE, placeHolder: "What should be freed?" }))?.ask();
}

export async function askManner(): Promise<Pick<DrainChoiceParams, "objective" | "speed"> | undefined> {
  const manner = await window.showQuickPick(MANNERS, { title: TITLE, placeHolder: "What matters most?" });
  return manner && { objective: manner.objective, speed: manner.speed };
}

export function askCap(server: Server, cores: number): PromiseLike<string | undefined> {
  return window.showInputBox({
    ...BOX,
    value: `${cores}`,
    prompt: "The most cores that may be draining at once, or a share of the pool such as 25%.",
    validateInput: async (cap) => asValidation(await server.request(CheckDrainInput, { cap })),
  });
}

async function askMachines(server: Server): Promise<DrainGoal | undefined> {
  const count = await askCount({ ...BOX, prompt: "How many machines?" });
  if (count === undefined) return undefined;
  const size = await askSize(
    { ...BOX, placeHolder: "64 cores, 256 GB, 2 GPUs", prompt: "The least that each must have. It may be left empty." },
    "Write any of these, in this order: 64 cores, 256 GB, 2 GPUs.",
  );
  if (size === undefined) return undefined;
  const typed = await window.showInputBox({
    ...BOX,
    placeHolder: "OpSysMajorVer == 9",
    prompt: "A constraint on their slots. It may be left empty.",
    validateInput: async (constraint) =>
      constraint.trim() === "" ? undefined : asValidation(await server.request(CheckDrainInput, { constraint })),
  });
  if (typed === undefined) return undefined;
  return { kind: "machines", count, ...size, constraint: typed.trim() || undefined };
}

async function askGroup(): Promise<DrainGoal | undefined> {
  const typed = await window.showInputBox({
    ...BOX,
    placeHolder: "Rack = r12",
    prompt: "The attribute that the machines share. Without a value, the best group is chosen.",
    validateInput: (text) => (GROUP.test(text) ? undefined : "Write an attribute, as in Rack, or Rack = r12."),
  });
  const [, attribute, value] = GROUP.exec(typed ?? "") ?? [];
  return attribute === undefined ? undefined : { kind: "group", attribute, value };
}
