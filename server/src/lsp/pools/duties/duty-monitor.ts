import { isDeepStrictEqual } from "node:util";
import { Feed } from "../../../pools/monitor/feed";
import { controllerStatus, type ControllerStatus } from "../../../provision/controller/status";
import type { Duty } from "../../../provision/duty";
import type { DutyCommand } from "../../protocol";
import type { TreeNode } from "../views/branch";

export type Polled = Pick<Feed<unknown>, "watch" | "invalidate" | "dispose">;

/** What is known of one duty and its controller. Making one contacts nothing. */
export abstract class DutyMonitor {
  readonly controller: Feed<ControllerStatus>;
  protected abstract readonly ownCommands: readonly DutyCommand[];
  protected abstract readonly own: Polled | readonly Polled[];
  private disposed = false;

  constructor(
    readonly duty: Duty,
    private readonly settings: unknown,
    onChange: () => void,
  ) {
    this.controller = new Feed((signal) => controllerStatus(duty, signal), onChange);
  }

  /** As `Row.duty`. */
  get id(): string {
    return `${this.duty.tag.kind}/${this.duty.tag.name}`;
  }

  /** All that its kind has. */
  get commands(): DutyCommand[] {
    return ["startController", "stopController", ...this.ownCommands];
  }

  /** Why a plan that was made for it must not run. */
  get lapse(): string | undefined {
    return this.disposed ? `The settings of ${this.duty.tag.name} have changed` : undefined;
  }

  /** Its row, at the top level of its view. */
  abstract node(): TreeNode;

  isSameAs({ duty, settings }: DutyMonitor): boolean {
    return duty.pool === this.duty.pool && isDeepStrictEqual(settings, this.settings);
  }

  watch(watched: boolean): void {
    for (const feed of this.feeds) feed.watch(watched);
  }

  async invalidate(): Promise<void> {
    await Promise.all(this.feeds.map((feed) => feed.invalidate()));
  }

  dispose(): void {
    this.disposed = true;
    for (const feed of this.feeds) feed.dispose();
  }

  private get feeds(): Polled[] {
    return [this.controller, this.own].flat();
  }
}
