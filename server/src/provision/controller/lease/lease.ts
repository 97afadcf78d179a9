import { UserError } from "../../../text/errors";
import { Turns } from "../../../tools/turns";
import type { Queue } from "../../own-jobs";
import { checkIdentity } from "../../submit-own";
import type { Report } from "../report";
import { type Holder, isProvablyDead } from "./holder";
import { createMarker, type Marker, readMarkers, removeMarkers, swapTerms, type Terms } from "./marker";

export interface Timing {
  /** How long a lease lasts after it is renewed. */
  readonly leaseSeconds: number;
  /** How long a command may take. */
  readonly commandSeconds: number;
}

/** Whether the holder may still act, or a command that it started may still arrive. */
function isHeld({ holder, until, busyUntil, now }: Marker): boolean {
  return holder !== undefined && now < until && (now < busyUntil || !isProvablyDead(holder));
}

/** The right to act on one duty, for the length of one round. */
export class Lease {
  private readonly turns = new Turns();
  private busy = false;

  constructor(
    private readonly queue: Queue,
    private readonly self: Holder,
    readonly timing: Timing,
  ) {}

  /** Gives the copy that has it, which is this one unless another was there first. */
  async take(signal: AbortSignal): Promise<Holder> {
    const [marker, ...spare] = await this.readOrCreate(signal);
    if (!marker) throw new UserError("The job that holds the lease left the queue at once. Check the schedd's policy.");
    if (marker.newer) {
      const cure = `Upgrade this copy or, once the other is stopped, remove that job.`;
      throw new UserError(`A later Poolkeeper keeps its lease in job ${marker.id}. ${cure}`);
    }
    const holder = await this.claim(marker, signal);
    const unwanted = spare.filter(({ newer }) => !newer);
    if (holder.id === this.self.id && unwanted.length > 0) await removeMarkers(this.queue, unwanted, signal);
    return holder;
  }

  /** Rejects if another copy has had it since it was taken: what this one saw before is then out of date. */
  renew(signal: AbortSignal): Promise<void> {
    return this.write((now) => this.termsAt(now), signal);
  }

  /** The same, before a command that changes something. */
  announceCommand(signal: AbortSignal): Promise<void> {
    this.busy = true;
    return this.renew(signal);
  }

  /** Ends the round. After a command whose outcome is unknown, the next holder still waits for it. */
  publish(report: Report, signal: AbortSignal): Promise<void> {
    this.busy &&= !report.finished;
    return this.write((now) => ({ ...this.termsAt(now), report }), signal);
  }

  /** Lets the next copy in: at once, or when a command that was cut off can no longer arrive. */
  release(signal: AbortSignal): Promise<void> {
    return this.write((now) => {
      const { busyUntil } = this.termsAt(now);
      return { holder: this.busy ? this.self : undefined, until: Math.max(now, busyUntil), busyUntil };
    }, signal);
  }

  private async claim(marker: Marker, signal: AbortSignal): Promise<Holder> {
    if (this.isOurs(marker) && marker.until - marker.now > this.timing.leaseSeconds / 2) return this.self;
    if (marker.holder && !this.isOurs(marker) && isHeld(marker)) return marker.holder;

    // A queue super user could take the lease, and then do none of the work.
    await checkIdentity(this.queue, signal);
    const refusal = await swapTerms(this.queue, marker, this.termsAt(marker.now), signal);
    const [after] = await readMarkers(this.queue, signal);
    if (!after?.holder || after.stamp === marker.stamp) {
      throw new UserError(`The lease in job ${marker.id} could not be taken. ${refusal ?? "It did not change."}`);
    }
    return after.holder;
  }

  private write(termsAt: (now: number) => Terms, signal: AbortSignal): Promise<void> {
    return this.turns.run(async () => {
      const [marker] = await readMarkers(this.queue, signal);
      if (!marker || !this.isOurs(marker)) throw new UserError("The lease was lost, so this round was given up.");
      const refusal = await swapTerms(this.queue, marker, termsAt(marker.now), signal);
      if (refusal !== undefined) throw new UserError(`The lease could not be renewed. ${refusal}`);
    }, signal);
  }

  private termsAt(now: number): Terms {
    const { leaseSeconds, commandSeconds } = this.timing;
    return { holder: this.self, until: now + leaseSeconds, busyUntil: this.busy ? now + commandSeconds : 0 };
  }

  private isOurs({ holder }: Marker): boolean {
    return holder?.id === this.self.id;
  }

  private async readOrCreate(signal: AbortSignal): Promise<Marker[]> {
    const markers = await readMarkers(this.queue, signal);
    if (markers.length > 0) return markers;
    await createMarker(this.queue, signal);
    return readMarkers(this.queue, signal);
  }
}
