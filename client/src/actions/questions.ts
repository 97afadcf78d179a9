/** Each asks for an action's options, and gives undefined if the user backs out. */
import { window } from "vscode";
import { CheckJobValue, type OptionsOf } from "../../../server/src/lsp/protocol";
import { asValidation } from "../remark";
import type { Server } from "../server";

const SPEEDS = [
  { speed: "graceful", label: "Graceful", description: "Jobs get their retirement time, if they have any" },
  { speed: "quick", label: "Quick", description: "Jobs are told to stop now, and get time to do so" },
  { speed: "fast", label: "Fast", description: "Jobs are killed now" },
] as const;

const AFTERWARDS = [
  { resume: false, label: "Stay out of service", description: "Until the drain is cancelled" },
  { resume: true, label: "Resume", description: "Take new jobs as soon as the machine is empty" },
];

export async function askDrain(): Promise<OptionsOf<"drain"> | undefined> {
  const how = await window.showQuickPick(SPEEDS, { title: "Drain (1/3)", placeHolder: "How fast?" });
  const then =
    how && (await window.showQuickPick(AFTERWARDS, { title: "Drain (2/3)", placeHolder: "And once it is empty?" }));
  const why = then && (await askReason("Drain (3/3)"));
  return why && { speed: how.speed, resume: then.resume, ...why };
}

export async function askEscalation(): Promise<OptionsOf<"escalateDrain"> | undefined> {
  const faster = SPEEDS.filter((each) => each.speed !== "graceful");
  const how = await window.showQuickPick(faster, { title: "Escalate Drain", placeHolder: "How fast?" });
  return how && { speed: how.speed };
}

export async function askVacate(): Promise<OptionsOf<"vacate"> | undefined> {
  const choices = [
    { fast: false, label: "Graceful", description: SPEEDS[1].description },
    { fast: true, label: "Fast", description: SPEEDS[2].description },
  ];
  const how = await window.showQuickPick(choices, { title: "Vacate", placeHolder: "How fast?" });
  return how && { fast: how.fast };
}

export async function askReason(title: string): Promise<{ reason?: string } | undefined> {
  const reason = await window.showInputBox({
    title,
    prompt: "The reason, for whoever looks later. It may be left empty.",
    ignoreFocusOut: true,
  });
  if (reason === undefined) return undefined;
  return reason === "" ? {} : { reason };
}

export async function askEdit(server: Server): Promise<OptionsOf<"edit"> | undefined> {
  const attribute = await window.showInputBox({
    title: "Edit Attribute (1/2)",
    placeHolder: "RequestMemory",
    prompt: "The attribute's name.",
    validateInput: (name) => (/^\s*[A-Za-z_]\w*\s*$/.test(name) ? undefined : "Use letters, digits and underscores."),
  });
  if (attribute === undefined) return undefined;
  const value = await window.showInputBox({
    title: "Edit Attribute (2/2)",
    prompt: `The new value of ${attribute.trim()}, as a ClassAd expression. Text needs "quotes".`,
    ignoreFocusOut: true,
    validateInput: async (typed) => asValidation(await server.request(CheckJobValue, { value: typed })),
  });
  return value === undefined ? undefined : { attribute: attribute.trim(), value };
}

export async function askPriority(): Promise<OptionsOf<"priority"> | undefined> {
  const prompt = "Among one user's jobs, those with a higher number run first. The default is 0.";
  const priority = await askNumber("Job Priority", prompt, "Give a whole number.", Number.isInteger);
  return priority === undefined ? undefined : { priority };
}

export async function askFactor(): Promise<OptionsOf<"priorityFactor"> | undefined> {
  const prompt = "A user with twice the factor gets half the share. The default is 1000.";
  const factor = await askNumber("Priority Factor", prompt, "Give a number of 1 or more.", (value) => value >= 1);
  return factor === undefined ? undefined : { factor };
}

async function askNumber(title: string, prompt: string, rule: string, fits: (value: number) => boolean) {
  const validateInput = (text: string) => (/^\s*-?\d+(\.\d+)?\s*$/.test(text) && fits(Number(text)) ? undefined : rule);
  const text = await window.showInputBox({ title, prompt, validateInput });
  return text === undefined ? undefined : Number(text);
}
