import type { ActionLog } from "../../pools/actions/log";
import { whyReadOnly } from "../../pools/pool";
import { UserError } from "../../text/errors";
import { DEFAULT_DEADLINE_SECONDS } from "../../tools/deadline";
import type { Duty } from "../duty";
import { findQueue } from "../own-jobs";
import { digestsOf } from "./differences";
import { tellDecision } from "./dry-run";
import { describeFailure } from "./failure";
import type { Journal } from "./journal";
import { describeHolder, type Holder } from "./lease/holder";
import { whileHeld } from "./lease/keep";
import { Lease } from "./lease/lease";
import { makeMove } from "./moves";
import { Patience } from "./patience";
import { type Report, wentWell } from "./report";

/** A schedd that is shutting down does not answer, and waits for us. */
const RELEASE_MS = 5000;

export type Ending = "fine" | "failed" | "standing-by";

/** Makes the rounds of one duty. */
export class Keeper {
  private readonly patience = new Patience();
  private lease: Lease | undefined;

  constructor(
    private readonly self: Holder,
    private readonly log: ActionLog,
    private readonly journal: Journal,
  ) {}

  /** Never rejects. */
  async round(duty: Duty, intervalSeconds: number, signal: AbortSignal): Promise<Ending> {
    this.journal.nextRound();
    try {
      const lease = await this.takeLease(duty, intervalSeconds, signal);
      if (!lease) return "standing-by";
      const report = await this.act(duty, lease, signal);
      await lease.publish(report, signal);
      return wentWell(report) ? "fine" : "failed";
    } catch (error) {
      if (!signal.aborted) this.complain(error);
      return "failed";
    }
  }

  /** Gives up the lease. If that fails, it runs out by itself. */
  async leave(): Promise<void> {
    await this.lease?.release(AbortSignal.timeout(RELEASE_MS)).catch((error: unknown) => {
      const message = `The lease was not given back, and will run out by itself. ${describeFailure(error)}`;
      this.journal.say({ level: "warning", code: "lease-kept", message });
    });
    this.lease = undefined;
  }

  private async takeLease(duty: Duty, intervalSeconds: number, signal: AbortSignal): Promise<Lease | undefined> {
    const refusal = whyReadOnly(duty.pool);
    if (refusal !== undefined) {
      // Even giving it back would be a change.
      this.lease = undefined;
      throw new UserError(refusal);
    }
    const commandSeconds = Math.ceil(duty.pool.settings.deadline ?? DEFAULT_DEADLINE_SECONDS);
    const leaseSeconds = Math.ceil(3 * intervalSeconds) + 3 * commandSeconds;
    const lease = new Lease(await findQueue(duty, signal), this.self, { leaseSeconds, commandSeconds });
    const holder = await lease.take(signal);
    if (holder.id === this.self.id) {
      if (!this.lease) this.journal.say({ level: "info", code: "leading", message: "This copy holds the lease." });
      return (this.lease = lease);
    }
    const message = `Another copy holds the lease, so this one does nothing: ${describeHolder(holder)}.`;
    this.journal.state({ level: "info", code: "standing-by", message });
    return (this.lease = undefined);
  }

  private async act(duty: Duty, lease: Lease, outer: AbortSignal): Promise<Report> {
    const time = Math.floor(Date.now() / 1000);
    const settings = digestsOf(duty);
    const report: Report = { time, by: this.self.id, settings, summary: "", finished: true, notes: [], moves: [] };
    try {
      await whileHeld(lease, (signal) => this.decideAndMove(duty, lease, report, signal), outer);
      return report;
    } catch (error) {
      outer.throwIfAborted();
      this.complain(error);
      return { ...report, summary: describeFailure(error), finished: false };
    }
  }

  /** Fills in the report as it goes, so that a round that breaks off still tells what it did. */
  private async decideAndMove(duty: Duty, lease: Lease, report: Report, signal: AbortSignal): Promise<void> {
    const decision = await duty.decide(signal);
    signal.throwIfAborted();
    tellDecision(this.journal, decision);
    report.summary = decision.summary;
    report.notes = [...decision.notes];
    const log: ActionLog = async (entry) => {
      if (entry.event === "started") await lease.announceCommand(signal);
      await this.log(entry);
    };
    for (const move of decision.moves) {
      signal.throwIfAborted();
      const made = await makeMove(move, decision, { log, patience: this.patience }, signal);
      if (!made) continue;
      report.moves.push(made);
      const { result, ...words } = made;
      if (result === "postponed") this.journal.state({ level: "warning", code: "move-postponed", ...words });
      else this.journal.say({ level: result === "done" ? "info" : "error", code: `move-${result}`, ...words });
      if (result === "unknown") throw new UserError("A move's outcome is unknown, so the rest wait for a fresh look.");
    }
  }

  private complain(error: unknown): void {
    this.journal.state({ level: "error", code: "unfinished", message: describeFailure(error) });
  }
}
