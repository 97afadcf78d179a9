import { randomUUID } from "node:crypto";
import { type Disposable, ProgressLocation, window } from "vscode";
import { DrainsProgressed, FollowDrains } from "../../../server/src/lsp/protocol";
import { messageOf } from "../commands";
import { literal } from "../literal";
import type { Server } from "../server";

const STILL_DRAINING = "The drains go on. To end one, choose Cancel Drain on its machine.";

/** Shows the progress of drains, several sets of them at once, and says when they are over. */
export class Follower implements Disposable {
  private readonly listeners = new Map<string, (settled: number, message: string) => void>();
  private readonly subscription: Disposable;

  constructor(private readonly server: Server) {
    this.subscription = server.onNotification(DrainsProgressed, ({ id, settled, message }) =>
      this.listeners.get(id)?.(settled, message),
    );
  }

  /** `failed` more machines were part of the plan, and could not be drained. */
  async follow(pool: string, machines: readonly string[], resumes: boolean, failed = 0): Promise<void> {
    const id = randomUUID();
    const title = literal(`Following the drain in ${pool}`);
    const options = { location: ProgressLocation.Notification, title, cancellable: true };
    const ending = await window.withProgress(options, async (progress, token) => {
      let shown = 0;
      this.listeners.set(id, (settled, message) => {
        progress.report({
          message: literal(message),
          increment: (100 * Math.max(0, settled - shown)) / machines.length,
        });
        shown = Math.max(shown, settled);
      });
      try {
        const answer = await this.server.request(FollowDrains, { id, pool, machines, resumes }, token);
        return token.isCancellationRequested ? undefined : answer;
      } catch (error) {
        if (token.isCancellationRequested) return undefined;
        throw new Error(`Cannot follow any longer. ${messageOf(error)} ${STILL_DRAINING}`, { cause: error });
      } finally {
        this.listeners.delete(id);
      }
    });
    if (!ending) {
      void window.showInformationMessage(`Stopped following. ${STILL_DRAINING}`);
      return;
    }
    const shortfall = failed > 0 ? ` The goal is not met: ${failed} more could not be drained.` : "";
    const show = ending.freed && failed === 0 ? window.showInformationMessage : window.showWarningMessage;
    void show(literal(`Pool ${pool}: ${ending.message}${shortfall}`));
  }

  dispose(): void {
    this.subscription.dispose();
  }
}
