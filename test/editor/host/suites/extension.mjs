import assert from "node:assert/strict";
import { before, describe, it } from "mocha";
import { waitFor } from "../../../lab/wait.mjs";
import vscode from "./vscode.mjs";

const { commands, DiagnosticSeverity, extensions, languages, Range, Uri, window, workspace } = vscode;
const extension = extensions.getExtension("poolkeeper.poolkeeper");

/** Opens a file of the workspace, after writing `text` to it if that is given. */
async function open(path, text) {
  const uri = Uri.joinPath(workspace.workspaceFolders[0].uri, path);
  if (text !== undefined) await workspace.fs.writeFile(uri, Buffer.from(text));
  return (await window.showTextDocument(uri)).document;
}

const findingsOf = ({ uri }) => languages.getDiagnostics(uri).filter(({ source }) => source === "poolkeeper");
const codeOf = ({ code }) => code?.value ?? code;
const isBroken = (document) => findingsOf(document).map(codeOf).includes("expression-syntax");
const placeOf = (document, text) => document.positionAt(document.getText().indexOf(text) + 1);

async function completionsAtEnd(document) {
  const end = document.positionAt(Infinity);
  const { items } = await commands.executeCommand("vscode.executeCompletionItemProvider", document.uri, end);
  return items.map(({ label }) => label.label ?? label);
}

describe("Activation", () => {
  it("waits for a file, which is recognised in a config.d beside a condor_config", async () => {
    assert.equal(extension.isActive, false);
    const document = await open("config.d/20-policy.conf");
    await waitFor("the language to be set", () => document.languageId === "condor-config");
    assert.equal(extension.isActive, true);
  });

  it("registers every command that the manifest offers", async () => {
    const registered = await commands.getCommands();
    const offered = extension.packageJSON.contributes.commands.map(({ command }) => command);
    assert.deepEqual(
      offered.filter((command) => !registered.includes(command)),
      [],
    );
  });
});

describe("The config language", () => {
  const OURS = ["condor_config", "condor_config.local", "ap.condor_config", "condor/config.d/50-site.conf"];
  for (const path of [...OURS, "condor-ce/config.d/99-local"]) {
    it(`claims ${path}`, async () => assert.equal((await open(`names/${path}`, "")).languageId, "condor-config"));
  }

  it("leaves other programs' files alone", async () => {
    const others = [await open("ssh/config.d/50-site.conf", ""), await open("nginx.conf", "")];
    // Files are looked at in order, so once this one is claimed the others have had their turn.
    const ours = await open("config.d/60-later", "");
    await waitFor("a file beside ours to be claimed", () => ours.languageId === "condor-config");
    for (const { languageId } of others) assert.notEqual(languageId, "condor-config");
  });

  it("claims a .conf by its content, and not one that only looks alike", async () => {
    const other = await open("loose/app.conf", "MAX_WIDGETS = 3\nLOG = /tmp/app\n");
    const ours = await open("loose/50-site.conf", "DAEMON_LIST = MASTER, STARTD\n");
    await waitFor("the file to be claimed", () => ours.languageId === "condor-config");
    assert.notEqual(other.languageId, "condor-config");
  });

  it("respects files.associations", async () => {
    await workspace.getConfiguration("files").update("associations", { "*-mine": "plaintext" });
    const mine = await open("config.d/63-mine", "");
    const ours = await open("config.d/64-later", "");
    await waitFor("the next file to be claimed", () => ours.languageId === "condor-config");
    assert.equal(mine.languageId, "plaintext");
  });

  it("lets the user choose another language", async () => {
    const [changed, later] = ["config.d/61-changed", "config.d/62-later"];
    const document = await open(changed, "");
    await waitFor("the file to be claimed", () => document.languageId === "condor-config");
    await languages.setTextDocumentLanguage(document, "plaintext");
    const next = await open(later, "");
    await waitFor("the next file to be claimed", () => next.languageId === "condor-config");
    assert.equal(document.languageId, "plaintext");
  });
});

describe("Findings", () => {
  it("mark a broken expression as an error and a misspelt knob as a warning", async () => {
    const document = await open("config.d/20-policy.conf");
    await waitFor("findings", () => isBroken(document));
    const severities = new Map(findingsOf(document).map((finding) => [codeOf(finding), finding.severity]));
    assert.equal(severities.get("expression-syntax"), DiagnosticSeverity.Error);
    assert.equal(severities.get("misspelt-knob"), DiagnosticSeverity.Warning);
  });

  it("follow unsaved edits", async () => {
    const document = await open("edited.condor_config", "START = (true\n");
    await waitFor("a finding", () => isBroken(document));
    await window.activeTextEditor.edit((edit) => edit.replace(new Range(0, 8, 0, 9), ""));
    await waitFor("the finding to go", () => !isBroken(document));
  });
});

describe("Completion", () => {
  for (const [text, expected] of [
    ["NEGOTIATOR_INT", "NEGOTIATOR_INTERVAL"],
    ["START = Keyb", "KeyboardIdle"],
    ["job", "job transform"],
  ]) {
    it(`offers ${expected} after "${text}"`, async () => {
      const document = await open(`${expected}.condor_config`, text);
      await waitFor(expected, async () => (await completionsAtEnd(document)).includes(expected));
    });
  }
});

describe("The other features", () => {
  const TEXT = "use ROLE : Execute\nOURS = floor(1)\nif true\n  START = $(OURS)\nendif\nNEGOTIATOR_INTRVAL = 1\n";
  let document;
  const ask = (command, ...args) => commands.executeCommand(`vscode.${command}`, document.uri, ...args);

  before(async () => {
    document = await open("features.condor_config", TEXT);
    await waitFor("findings", () => findingsOf(document).map(codeOf).includes("misspelt-knob"));
  });

  it("hover has the value", async () => {
    const [{ contents }] = await ask("executeHoverProvider", placeOf(document, "START"));
    assert.match(contents[0].value, /START = floor\(1\)/);
  });

  it("a template opens as configuration", async () => {
    const [{ uri }] = await ask("executeDefinitionProvider", placeOf(document, "Execute"));
    const template = await workspace.openTextDocument(uri);
    assert.match(template.getText(), /DAEMON_LIST/);
    assert.equal(template.languageId, "condor-config");
  });

  it("a macro is found and renamed, and a knob is refused with the reason", async () => {
    assert.equal((await ask("executeReferenceProvider", placeOf(document, "OURS"))).length, 2);
    const edit = await ask("executeDocumentRenameProvider", placeOf(document, "OURS"), "MINE");
    assert.equal(edit.get(document.uri).length, 2);
    await assert.rejects(ask("prepareRename", placeOf(document, "START")), /START is a knob/);
  });

  it("signatures, the outline, folding and tokens arrive", async () => {
    const { signatures } = await ask("executeSignatureHelpProvider", placeOf(document, "(1)"));
    assert.equal(signatures[0].label, "floor(number)");
    assert.equal((await ask("executeDocumentSymbolProvider"))[2].children[0].name, "START");
    assert.equal((await ask("executeFoldingRangeProvider"))[0].start, 2);
    assert.ok((await ask("provideDocumentSemanticTokens")).data.length > 0);
  });

  it("a finding can be fixed or silenced", async () => {
    const titles = (await ask("executeCodeActionProvider", document.lineAt(5).range)).map(({ title }) => title);
    assert.ok(titles.includes("Change to NEGOTIATOR_INTERVAL"), titles.join());
    assert.ok(titles.includes("Silence misspelt-knob here"), titles.join());
  });

  it("an untitled document is checked", async () => {
    const untitled = await workspace.openTextDocument({ language: "condor-config", content: "START = (\n" });
    await waitFor("a finding", () => isBroken(untitled));
  });
});

describe("The settings file", () => {
  it("is created in the user's folder and opened", async () => {
    await commands.executeCommand("poolkeeper.openSettings");
    const { document } = window.activeTextEditor;
    assert.ok(document.uri.fsPath.startsWith(process.env.XDG_CONFIG_HOME), document.uri.fsPath);
    assert.match(document.getText(), /"version": 1/);
  });

  it("is checked against its schema", async () => {
    const { uri } = await open(
      "site/poolkeeper.jsonc",
      '{ "version": 1, "pools": [{ "name": "a", "readOny": true }] }',
    );
    await waitFor("a complaint", () => languages.getDiagnostics(uri).some(({ message }) => /readOny/.test(message)));
  });
});
