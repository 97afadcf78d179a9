import { toShell } from "../../tools/shell";
import type { Addition, Instruction, Recipe, RecipeFile, Setup } from "../recipe";
import { DEFAULT_MODE, isWindowsPath, placeOf, showMode } from "./place";

export const ANSWERS_FILE = "answers.json";

/** Markdown that reads as well in a terminal. Commands are indented, so that no text can end their block. */
export function instructionsText({ name, title }: Recipe, { files, instructions, notes, settings }: Setup): string {
  const machines = [...new Set(files.map(({ machine }) => machine))];
  const installs = machines.map((machine) => installation(machine, files));
  const listing = files.map(({ machine, path, purpose }) => `- ${machine}, \`${path}\`: ${purpose}`);
  const paragraphs = [
    `# ${title}`,
    ...notes,
    "## Files",
    listing.join("\n"),
    "## Steps",
    ...[...installs, ...instructions].flatMap(({ machine, purpose, commands }, index) => [
      `### ${index + 1}. On ${machine}`,
      purpose,
      indent(commands.join("\n")),
    ]),
    ...(settings ? ["## Settings", ...entries(settings)] : []),
    "## To change an answer",
    `Edit ${ANSWERS_FILE}, and run this in its folder. Then install the files that changed.`,
    indent(`poolkeeper recipe ${name} --answers ${ANSWERS_FILE} --out .`),
  ];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}

function entries(addition: Addition): string[] {
  if ("links" in addition) {
    return Object.entries({ pools: addition.pools, links: addition.links }).flatMap(([list, members]) => [
      `These belong in the list "${list}" of poolkeeper.jsonc.`,
      indent(members.map((entry) => JSON.stringify(entry)).join(",\n")),
    ]);
  }
  const { list, entry, pool } = addition;
  return [
    `This belongs in the list "${list}" of poolkeeper.jsonc.`,
    indent(JSON.stringify(entry, undefined, 2)),
    ...(pool
      ? ['This belongs in the list "pools", beside the pool that runs the jobs.', indent(JSON.stringify(pool))]
      : []),
  ];
}

function installation(machine: string, all: readonly RecipeFile[]): Instruction {
  const files = all.filter((file) => file.machine === machine);
  const [owner = "root", ...others] = new Set(files.map((file) => file.owner ?? "root"));
  const user = others.length === 0 ? owner : "root";
  const commands = files.flatMap((file) => {
    if (isWindowsPath(file.path)) return copyOnWindows(file);
    return file.path.startsWith("/") ? install(file, user) : [];
  });
  const [who, kept] = files.some(({ path }) => isWindowsPath(path))
    ? ["an administrator, in PowerShell", "It replaces files of the same names."]
    : [user, "A file that it replaces is kept, with `~` after its name."];
  const run = commands.length > 0 ? ` Within it, run this as ${who}. ${kept}` : "";
  return { machine, purpose: `Copy the folder \`${machine}\` there.${run}`, commands };
}

function install(file: RecipeFile, user: string): string {
  const owner = user === "root" ? ["-o", file.owner ?? "root"] : [];
  const args = ["-DCb", ...owner, "-m", showMode(file.mode ?? DEFAULT_MODE), `./${placeOf(file)}`, file.path];
  return toShell({ program: "install", args });
}

function copyOnWindows(file: RecipeFile): string[] {
  // PowerShell ends a string at a typographic quote too.
  const quote = (text: string) => `'${text.replace(/['\u2018-\u201b]/g, "$&$&")}'`;
  return [
    `New-Item -ItemType Directory -Force -Path (Split-Path ${quote(file.path)})`,
    `Copy-Item -LiteralPath ${quote(`./${placeOf(file)}`)} -Destination ${quote(file.path)}`,
  ];
}

function indent(text: string): string {
  return text.replace(/^(?=.)/gm, "    ");
}
