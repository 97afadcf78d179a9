import { parse } from "node:path";
import { window, type InputBoxOptions, type QuickPickItem } from "vscode";
import { CheckNewPool, type NewPool } from "../../../server/src/lsp/protocol";
import { literal } from "../literal";
import { onDisk } from "../on-disk";
import type { Server } from "../server";

type Place = Omit<NewPool, "name" | "readOnly">;

interface Way extends QuickPickItem {
  readonly ask: (server: Server) => Promise<Place | undefined>;
}

const STEP = { title: "Add Pool", ignoreFocusOut: true };

const WAYS: readonly Way[] = [
  { label: "$(vm) This machine", detail: "The pool that its HTCondor belongs to", ask: () => Promise.resolve({}) },
  { label: "$(server) By collector", detail: "Another pool, with this machine's HTCondor tools", ask: askCollector },
  { label: "$(remote) Through ssh", detail: "The tools run on a host that you can log in to", ask: askSsh },
  { label: "$(folder) Snapshot folder", detail: "Recorded by poolkeeper snapshot", ask: () => askSnapshot("folder") },
  { label: "$(file) Dump file", detail: "The output of condor_status -long", ask: () => askSnapshot("file") },
];

const RIGHTS = [
  { label: "Allow changes", detail: "Each one is shown to you and confirmed first", readOnly: undefined },
  { label: "Read-only", detail: "Every change is refused", readOnly: true },
];

/** Asks for a new pool's settings. Undefined if the user leaves. */
export async function describePool(server: Server): Promise<NewPool | undefined> {
  const way = await window.showQuickPick(WAYS, { ...STEP, placeHolder: "How is the pool reached?" });
  const place = await way?.ask(server);
  if (!place) return undefined;
  const box = { prompt: "What to call the pool", value: suggestName(place) };
  const name = await askField(server, box, (name) => ({ ...place, name }));
  if (name === undefined) return undefined;
  if (place.snapshot !== undefined) return { name, ...place };
  const rights = await window.showQuickPick(RIGHTS, { ...STEP, placeHolder: "May Poolkeeper change this pool?" });
  return rights && { name, ...place, readOnly: rights.readOnly };
}

async function askCollector(server: Server): Promise<Place | undefined> {
  const box = { prompt: "The central manager, as host or host:port", placeHolder: "cm.example.org" };
  const collector = await askField(server, box, (collector) => ({ collector }));
  return collector === undefined ? undefined : { collector };
}

async function askSsh(server: Server): Promise<Place | undefined> {
  const hostBox = {
    prompt: "Where to log in: host, user@host, or a Host of your ssh config",
    placeHolder: "admin@ap.example.org",
  };
  const ssh = await askField(server, hostBox, (ssh) => ({ ssh }));
  if (ssh === undefined) return undefined;
  const place = (collector: string) => ({ ssh, collector: collector === "" ? undefined : collector });
  const collector = await askField(
    server,
    { prompt: "The central manager. Leave it empty for that host's own pool" },
    place,
  );
  return collector === undefined ? undefined : place(collector);
}

async function askSnapshot(kind: "folder" | "file"): Promise<Place | undefined> {
  const options = { title: STEP.title, canSelectFolders: kind === "folder", canSelectFiles: kind === "file" };
  const [chosen] = (await window.showOpenDialog(options)) ?? [];
  return chosen && { snapshot: onDisk(chosen) };
}

async function askField(
  server: Server,
  box: InputBoxOptions,
  poolWith: (text: string) => Partial<NewPool>,
): Promise<string | undefined> {
  const validateInput = async (text: string) => {
    const problem = await server.request(CheckNewPool, poolWith(text.trim()));
    return problem && literal(problem);
  };
  return (await window.showInputBox({ ...STEP, ...box, validateInput }))?.trim();
}

function suggestName({ collector, ssh, snapshot }: Place): string {
  if (snapshot !== undefined) return parse(snapshot).name;
  return (collector ?? ssh)?.replace(/^(ssh:\/\/)?(.*@)?|:\d+$/g, "") ?? "local";
}
