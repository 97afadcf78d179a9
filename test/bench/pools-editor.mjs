import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { waitFor } from "../lab/wait.mjs";
import { PROJECT } from "../setup/dependencies.mjs";

const VIEWS = ["pools", "slots", "queues"];
export const PAGE = 100;

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The built language server with one pool, driven as an editor drives it, with every view visible. */
export class Editor {
  static async open(scratch, pool, env = process.env) {
    const home = mkdtempSync(join(scratch, "home-"));
    mkdirSync(join(home, "poolkeeper"));
    writeFileSync(join(home, "poolkeeper/poolkeeper.jsonc"), JSON.stringify({ version: 1, pools: [pool] }));
    const editor = new Editor({ ...env, XDG_CONFIG_HOME: home, XDG_STATE_HOME: home });
    await editor.connection.sendRequest("initialize", { processId: process.pid, rootUri: null, capabilities: {} });
    await editor.connection.sendNotification("initialized", {});
    await editor.connection.sendNotification("poolkeeper/visibleViews", { views: VIEWS });
    return editor;
  }

  /** The filter and grouping with which rows are asked for. */
  arrangement = {};

  constructor(env) {
    const stdio = ["pipe", "pipe", "inherit"];
    this.server = spawn(process.execPath, [join(PROJECT, "dist/poolkeeper.js"), "lsp"], { env, stdio });
    this.exited = once(this.server, "exit");
    const { stdout, stdin } = this.server;
    this.connection = createMessageConnection(new StreamMessageReader(stdout), new StreamMessageWriter(stdin));
    this.connection.listen();
    // This fails the requests that a server which has died leaves unanswered.
    this.connection.onClose(() => this.connection.dispose());
  }

  ask(request, params = {}) {
    return this.connection.sendRequest(`poolkeeper/${request}`, params);
  }

  /** Waits until the rows are no longer being loaded. */
  page(view, parent, offset = 0, limit = PAGE) {
    const loaded = async () => {
      const page = await this.ask("rows", { view, ...this.arrangement, parent, offset, limit });
      return !page.rows.some(({ kind, status }) => kind === "message" && status === "loading") && page;
    };
    return waitFor(`the rows of ${parent ?? view}`, loaded, { timeoutMs: 300_000, intervalMs: 50 });
  }

  /** Until an editor could draw again: work that is put off until rows are asked for counts too. */
  async refresh() {
    await this.ask("refresh");
    for (const view of VIEWS) await this.draw(view);
  }

  async draw(view, parent) {
    const { rows } = await this.page(view, parent);
    for (const { id, children } of rows) if (children === "expanded") await this.draw(view, id);
  }

  /** Opens every row of a view. Each comes with the ids of the rows above it. */
  async *walk(view, path = []) {
    for (let offset = 0, total = 1; offset < total; offset += 10 * PAGE) {
      const page = await this.page(view, path.at(-1), offset, 10 * PAGE);
      total = page.total;
      for (const row of page.rows) {
        yield { row, path, siblings: total };
        if (row.children !== "none") yield* this.walk(view, [...path, row.id]);
      }
    }
  }

  /** How many things of a kind have rows, the last one's ad, and the way to the longest list of the view. */
  async survey(view, kind) {
    // A held job has two rows, and one ad.
    const ads = new Set();
    let widest = { siblings: 0 };
    for await (const each of this.walk(view)) {
      if (each.siblings > widest.siblings) widest = each;
      if (each.row.kind === kind) ads.add(each.row.documents.ad);
    }
    return { count: ads.size, lastAd: [...ads].at(-1), widest };
  }

  /** In MB: the sum of the peaks of the server and its children, which is never less than the peak of their sum. */
  peakMemory() {
    const { pid } = this.server;
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g);
    const peakOf = (each) => Number(/VmHWM:\s*(\d+) kB/.exec(readFileSync(`/proc/${each}/status`, "utf8"))[1]);
    return ([pid, ...children].reduce((sum, each) => sum + peakOf(each), 0) * 1024) / 1e6;
  }

  async close() {
    if (this.server.exitCode !== null || this.server.signalCode !== null) return;
    await this.connection.sendRequest("shutdown");
    await this.connection.sendNotification("exit");
    await this.exited;
  }
}
