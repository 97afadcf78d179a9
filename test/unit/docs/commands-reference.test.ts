import { test } from "vitest";
import { loadProgram } from "../../../server/src/cli/program";
import { currentManifest } from "../../support/manifest";
import { anchorFor, expectFile, expectPage, table } from "../../support/manual";

const manifest = currentManifest();
const { commands, menus, views } = manifest.contributes;

test("the manifest offers each action", () => expectFile("package.json", JSON.stringify(manifest)));

const nameOf = (command) => (command.parent ? `${nameOf(command.parent)} ${command.name()}` : command.name());

/** What `--help` lists, at any depth. Commander's own `help` has no parent. */
const below = (command) =>
  command
    .createHelp()
    .visibleCommands(command)
    .filter(({ parent }) => parent)
    .flatMap((child) => [child, ...below(child)]);

function helpOf(command) {
  let text = "";
  command.configureOutput({
    writeOut: (part) => (text += part),
    getOutHelpWidth: () => 110,
    getOutHasColors: () => false,
  });
  command.outputHelp();
  return text.trimEnd();
}

test("the reference of the command line is current", async () => {
  const all = below(await loadProgram());
  await expectPage("docs/commands.md", [
    "# Commands in a shell",
    "This page is generated from `--help`. [The manual](README.md) has a page for each task, with examples and the JSON.",
    "The exit status is 0 for success, 1 for a failure and 2 for wrong usage. A command that changes a pool " +
      "[shows a plan and asks first](actions.md).",
    table(
      ["Command", "Does"],
      all.map((command) => [
        `[\`${nameOf(command).replace("poolkeeper ", "")}\`](#${anchorFor(nameOf(command))})`,
        command.summary() || command.description(),
      ]),
    ),
    ...all.flatMap((command) => [`## ${nameOf(command)}`, `\`\`\`text\n${helpOf(command)}\n\`\`\``]),
  ]);
});

const entriesOf = (menu, id) => (menus[menu] ?? []).filter(({ command }) => command === id);

function namesView(when, id) {
  const pattern = /\bview =~ \/(.+?)\/(?:\s|$)/.exec(when)?.[1];
  return pattern ? new RegExp(pattern).test(id) : when.split(/[\s()]+/).includes(id);
}

function placesOf(id) {
  const all = Object.values(views).flat();
  const titled = all.filter((view) => entriesOf("view/title", id).some(({ when }) => namesView(when, view.id)));
  return [
    !entriesOf("commandPalette", id).some(({ when }) => when === "false") && "palette",
    ...(titled.length === all.length ? ["every view"] : titled.map(({ name }) => `${name} view`)),
    entriesOf("view/item/context", id).length > 0 && "row",
    entriesOf("editor/title", id).length > 0 && "file's title bar",
    entriesOf("editor/context", id).length > 0 && "file's menu",
  ].filter(Boolean);
}

test("the reference of the editor's commands is current", async () => {
  await expectPage("docs/editor-commands.md", [
    "# Commands in the editor",
    "This page is generated from the extension's manifest. In the palette, each title follows `Poolkeeper:`. A view has " +
      "its commands in its title bar, and a row in its menu, if it can take them. The ids are for key bindings.",
    table(
      ["Command", "Offered in", "Id"],
      commands
        .toSorted((a, b) => a.title.localeCompare(b.title, "en"))
        .map(({ title, command }) => [title, placesOf(command).join(", "), `\`${command}\``]),
    ),
  ]);
});
