import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { errors } from "playwright-core";
import { waitFor } from "../../lab/wait.mjs";
import { output } from "../../setup/command.mjs";
import { PROJECT } from "../../setup/dependencies.mjs";
import { openBrowser } from "../browser.mjs";
import { startCodeServer } from "../code-server.mjs";
import { createSandbox, VSIX } from "../sandbox.mjs";

const STEP_TIMEOUT_MS = 60_000;
const ATTEMPT_TIMEOUT_MS = 15_000;
const STILL_MS = 700;

const SETTINGS = {
  // So that `useTheme` works.
  "window.autoDetectColorScheme": true,
  "security.workspace.trust.startupPrompt": "never",
  // A view that is still redrawing may take the focus just after F1.
  "workbench.quickOpen.closeOnFocusLost": false,
  // What a test types is what the file gets, and it is saved when the test says so.
  "editor.autoClosingBrackets": "never",
  "editor.autoClosingQuotes": "never",
  "editor.autoSurround": "never",
  "files.autoSave": "off",
};

/**
 * Opens the examples in a new VS Code that has the .vsix installed.
 * `lab` supplies its HTCondor, and it has none otherwise. `files` are added to the folder.
 * `beside` is the source folder of another extension to install.
 */
export async function openWorkbench({ lab, files, trusted, settings, beside } = {}) {
  const sandbox = await createSandbox(files);
  const closers = [sandbox.remove];
  async function close() {
    while (closers.length > 0) await closers.pop()();
  }

  try {
    const server = await startCodeServer({
      folder: sandbox.folder,
      profile: sandbox.profile,
      env: { ...(lab?.env ?? { ...process.env, ...sandbox.withoutCondor }), ...sandbox.env },
      vsix: beside ? [VSIX, await packageExtension(beside, sandbox.root)] : VSIX,
      trusted,
      settings: { ...SETTINGS, ...settings },
    });
    closers.push(server.stop);
    const browser = await openBrowser(server);
    closers.push(browser.close);

    const { page } = browser;
    page.setDefaultTimeout(STEP_TIMEOUT_MS);
    await page.goto(server.url);
    await page.getByRole("treeitem", { name: "condor_config", exact: true }).waitFor();
    return new Workbench(page, sandbox, close);
  } catch (error) {
    await close();
    throw error;
  }
}

async function packageExtension(cwd, destination) {
  const packagePath = join(destination, "other.vsix");
  await createVSIX({ cwd, packagePath, dependencies: false, allowMissingRepository: true, skipLicense: true });
  return packagePath;
}

/** `attempt` passes its argument to Playwright's calls, and is made again if one of them times out. */
function retrying(what, attempt) {
  const succeeds = () =>
    attempt({ timeout: ATTEMPT_TIMEOUT_MS }).then(
      () => true,
      (error) => (error instanceof errors.TimeoutError ? false : Promise.reject(error)),
    );
  return waitFor(what, succeeds, { timeoutMs: 2 * STEP_TIMEOUT_MS });
}

/** What a user does in VS Code. The workbench's selectors are internal, so they all stay in this file. */
class Workbench {
  constructor(page, sandbox, close) {
    Object.assign(this, { page, sandbox, close });
    this.dialog = page.locator(".monaco-dialog-box");
  }

  async runCommand(title) {
    // The palette lists the commands that there were when it opened, and a new window is still loading extensions.
    await retrying(`the command ${title}`, async (limit) => {
      await this.page.keyboard.press("F1");
      await this.page.locator(".quick-input-widget input[type=text]").fill(`>${title}`, limit);
      await this.choice(title)
        .waitFor(limit)
        .catch(async (error) => {
          await this.page.keyboard.press("Escape");
          throw error;
        });
    });
    await this.pick(title);
  }

  choice(text) {
    return this.page.locator(".quick-input-list .monaco-list-row:visible", { hasText: text }).first();
  }

  pick(text) {
    return this.choice(text).click();
  }

  /** Types into the input box that has this title or prompt, and accepts it. */
  async enter(title, text) {
    await this.type(title, text);
    await this.page.keyboard.press("Enter");
  }

  async type(title, text) {
    await this.field(title).fill(text);
  }

  field(title) {
    return this.inputBox(title).locator(".quick-input-box input");
  }

  inputBox(text) {
    return this.page.locator(".quick-input-widget:visible", { hasText: text });
  }

  /** From a recipe's list of files. `folder` is one in the workspace. */
  async writeRecipeTo(folder) {
    const title = "Folder for the Files";
    await this.pick("Write to a Folder");
    await this.inputBox(title).getByText(folder, { exact: true }).click();
    await waitFor("the folder", async () => (await this.field(title).inputValue()).endsWith(`/${folder}/`));
    // The dialog drops a click that comes while it is still listing the folder.
    const button = this.inputBox(title).getByRole("button", { name: "Write Here" });
    await waitFor("the dialog to close", async () => {
      await button.click({ timeout: 2000 }).catch(() => undefined);
      return button.isHidden();
    });
  }

  difference() {
    return this.page.locator(".monaco-diff-editor .line-insert").first();
  }

  panel(text) {
    return this.page.locator(".part.panel .view-line", { hasText: text }).first();
  }

  statusItem(text) {
    return this.page.locator(".statusbar-item", { hasText: text }).first();
  }

  /** Gives one view the whole sidebar. */
  async showOnly(name) {
    for (const view of ["Pools", "Slots", "Queues", "Slurm", "Virtual Machines", "Placeholders"]) {
      const header = this.view(view).locator(".pane-header");
      const open = (await header.getAttribute("aria-expanded")) === "true";
      if (open !== (view === name)) await header.locator(".twisty-container").click();
    }
  }

  /** Goes through the explorer, because searching for a file needs ripgrep, which npm's code-server lacks. */
  async openFile(path) {
    await this.#showContainer("Explorer");
    for (const name of path.split("/")) {
      const item = this.page.locator(".explorer-folders-view").getByRole("treeitem", { name, exact: true });
      if ((await item.getAttribute("aria-expanded")) !== "true") await item.click();
    }
    await this.page.locator(".tab.active", { hasText: path.split("/").at(-1) }).click();
  }

  async replaceText(text) {
    await this.page.keyboard.press("ControlOrMeta+A");
    await this.page.keyboard.insertText(text);
  }

  savedTab() {
    return this.page.locator(".tab.active:not(.dirty)");
  }

  /** Writes the workspace's settings as another program would: the editor is not told. */
  writePools(...pools) {
    return writeFile(join(this.sandbox.folder, "poolkeeper.jsonc"), JSON.stringify({ version: 1, pools }));
  }

  squiggle(severity) {
    return this.page.locator(`.squiggly-${severity}`).first();
  }

  suggestion(text) {
    return this.page.locator(".suggest-widget.visible .monaco-list-row", { hasText: text }).first();
  }

  line(text) {
    return this.page.locator(".editor-instance .view-line", { hasText: text }).first();
  }

  /** Puts the cursor in the active editor. Both are counted from 1. */
  async goTo(line, column) {
    await this.runCommand("Go to Line/Column");
    await this.page.locator(".quick-input-widget input[type=text]").fill(`:${line}:${column}`);
    await this.pick(new RegExp(`line ${line}\\b`, "i"));
    await this.page.locator(".statusbar").getByText(`Ln ${line}, Col ${column}`).waitFor();
  }

  /** By command, since holding Ctrl redraws the link from under a click. */
  async followLink(line, column) {
    await this.page.locator(".editor-instance .detected-link").first().waitFor();
    await this.goTo(line, column);
    await this.runCommand("Open Link");
  }

  /** Of the first token in the editor that holds the word. */
  colourOf(word) {
    const token = this.page.locator(".editor-instance .view-line > span > span", { hasText: word }).first();
    return token.evaluate((element) => element.ownerDocument.defaultView.getComputedStyle(element).color);
  }

  hover(text) {
    return this.page.locator(".monaco-hover:visible", { hasText: text }).first();
  }

  activeTab(name) {
    return this.page.locator(".editor-group-container.active .tab.active", { hasText: name });
  }

  async screenshotInBothThemes(name) {
    for (const theme of ["dark", "light"]) {
      await this.useTheme(theme);
      await this.screenshot(`${name} ${theme}`);
    }
  }

  openSidebar() {
    return this.#showContainer("Poolkeeper");
  }

  async widenSidebar(width) {
    const box = await this.page.locator(".part.sidebar").boundingBox();
    const { mouse } = this.page;
    await mouse.move(box.x + box.width, box.y + 100);
    await mouse.down();
    await mouse.move(box.x + width, box.y + 100);
    await mouse.up();
    await mouse.move(0, 0);
  }

  view(name) {
    return this.page.locator(".sidebar .pane", { has: this.page.getByRole("heading", { name }) });
  }

  /** `name` is matched against "label, description". */
  row(view, name) {
    return this.view(view).getByRole("treeitem", { name }).first();
  }

  /** A tree holds only the rows that are in sight. */
  scrollToEnd(view) {
    return this.view(view).getByRole("tree").press("End");
  }

  async actionsOf(row) {
    await row.waitFor();
    return row.locator(".actions [role=button]").evaluateAll((buttons) => buttons.map(({ ariaLabel }) => ariaLabel));
  }

  async chooseFromMenu(row, name) {
    await this.#untilStill(row);
    await row.click({ button: "right" });
    // A menu ignores clicks for its first moments, but not keys.
    await this.page.getByRole("menuitem", { name }).hover();
    await this.page.keyboard.press("Enter");
  }

  /** Clicks a button that shows only under the pointer. */
  async clickAction(owner, name) {
    await this.#untilStill(owner);
    // A view that is still loading may move the row from under the pointer.
    await retrying(`the button ${name}`, async (limit) => {
      await owner.hover(limit);
      await owner.getByRole("button", { name }).click(limit);
    });
  }

  async answer(button) {
    await this.dialog.getByRole("button", { name: button, exact: true }).click();
    await this.dialog.waitFor({ state: "detached" });
  }

  progress(text) {
    return this.page.locator(".notification-toast", { hasText: text }).first();
  }

  /** A finished notification, not one that shows progress. */
  notification(text, severity = "info") {
    return this.page
      .locator(".notification-toast", { hasText: text, has: this.page.locator(`.codicon-${severity}`) })
      .filter({ hasNot: this.page.locator(".monaco-progress-container.active") })
      .first();
  }

  /** The ids of this editor's language servers, known by the profile that their script is installed in. */
  async serverProcesses() {
    const lines = (await output("ps", ["-A", "-ww", "-o", "pid=,args="])).split("\n");
    const servers = lines.filter((line) => line.includes(this.sandbox.profile) && line.includes("poolkeeper.js lsp"));
    return servers.map((line) => Number.parseInt(line));
  }

  async useTheme(colorScheme) {
    await this.page.emulateMedia({ colorScheme });
    await this.page.locator(`.monaco-workbench.${colorScheme === "dark" ? "vs-dark" : "vs"}`).waitFor();
  }

  screenshot(name) {
    return this.page.screenshot({
      animations: "disabled",
      path: join(PROJECT, "test-results", `${name.replace(/\W+/g, "-")}.png`),
    });
  }

  /** A pool's answers come in a burst. Each redraws the view, and meanwhile VS Code passes a command no row. */
  async #untilStill(owner) {
    await owner.waitFor();
    let seen = { since: 0 };
    await waitFor("the sidebar to stand still", async () => {
      const text = await this.page.locator(".part.sidebar").textContent();
      if (text !== seen.text) seen = { text, since: Date.now() };
      return Date.now() - seen.since >= STILL_MS;
    });
  }

  async #showContainer(name) {
    const tab = this.page.locator(".activitybar").getByRole("tab", { name });
    if ((await tab.getAttribute("aria-selected")) !== "true") await tab.click();
  }
}
