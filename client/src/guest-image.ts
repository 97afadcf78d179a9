import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { type Disposable, ThemeIcon, Uri, window, workspace } from "vscode";
import { registerCommand } from "./commands";
import { onDisk } from "./on-disk";

const TITLE = "Build Guest Image";

const STARTERS = [
  { label: "Without cloud-init", description: "Boots sooner", options: [] },
  { label: "With cloud-init", description: "For seeds of your own", options: ["--cloud-init"] },
];

/** Runs its arguments, and keeps the terminal open so that the outcome can be read, after Ctrl-C too. */
const SHOW_OUTCOME = `trap : INT
echo "Building an image takes a few minutes. Ctrl-C cancels it."
"$@"
echo "Press Enter to close this terminal."
read -r _
exit 0`;

/** The build takes root, so it runs in a terminal, where sudo can ask for a password. */
export function registerGuestImage(extensionPath: string): Disposable {
  return registerCommand("poolkeeper.buildGuestImage", async () => {
    if (process.platform !== "linux") {
      throw new Error(
        "An image can be built only on Linux. Open a remote window on a Linux machine, and build it there.",
      );
    }
    const options = await askOptions();
    if (!options) return;
    const asRoot = process.getuid?.() === 0 ? [] : ["sudo"];
    // The editor's own Node, since the machine may have no other.
    const node = ["/usr/bin/env", "ELECTRON_RUN_AS_NODE=1", process.execPath];
    const command = [...asRoot, ...node, join(extensionPath, "dist", "poolkeeper.js"), "vm", "build-image", ...options];
    const terminal = window.createTerminal({
      name: TITLE,
      iconPath: new ThemeIcon("vm"),
      shellPath: "/bin/sh",
      shellArgs: ["-c", SHOW_OUTCOME, "sh", ...command],
      // The default is the workspace, where a relative entry in PATH would find a cloned repository's programs.
      cwd: extensionPath,
      // Or reloading the window would build again.
      isTransient: true,
    });
    terminal.show();
  });
}

/** Undefined if the user backs out. */
async function askOptions(): Promise<string[] | undefined> {
  const size = await ask("The size of the guest's disk", "4G", /^\d+(\.\d+)? ?[MGT]$/i, "Give a size such as 4G.");
  if (size === undefined) return undefined;
  const packages = await ask("More Debian packages, if any", "", /^[a-z\d+.,\s-]*$/, "Give names such as git, make.");
  if (packages === undefined) return undefined;
  const mirror = await ask("A Debian mirror, if not this machine's", "", /^(https?:\/\/[^\s@]+)?$/, MIRROR_RULE);
  if (mirror === undefined) return undefined;
  const starter = await window.showQuickPick(STARTERS, { title: TITLE, placeHolder: "A fleet can use either" });
  if (!starter) return undefined;
  const folder = workspace.workspaceFolders?.[0]?.uri ?? Uri.file(homedir());
  const defaultUri = Uri.joinPath(folder, "guest.qcow2");
  const file = await window.showSaveDialog({ title: "File for the Image", saveLabel: "Build", defaultUri });
  if (!file) return undefined;
  const path = onDisk(file);
  return [
    path,
    `--size=${size}`,
    ...(packages.match(/[^\s,]+/g) ?? []).map((name) => `--package=${name}`),
    ...(mirror ? [`--mirror=${mirror}`] : []),
    ...starter.options,
    // The dialog has asked.
    ...(existsSync(path) ? ["--overwrite"] : []),
  ];
}

const MIRROR_RULE = "Give an http or https address with no login, or nothing.";

async function ask(prompt: string, value: string, form: RegExp, rule: string): Promise<string | undefined> {
  const validateInput = (text: string) => (form.test(text.trim()) ? undefined : rule);
  return (await window.showInputBox({ title: TITLE, prompt, value, validateInput, ignoreFocusOut: true }))?.trim();
}
