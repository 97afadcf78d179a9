import { messageOf } from "../../../pools/errors";
import { whyReadOnly } from "../../../pools/pool";
import { type Branch, changeNode, joinBranches, mapBranch, single, type TreeNode } from "../views/branch";
import { messageNode } from "../views/readings";
import type { DutyMonitor } from "./duty-monitor";

/** The duties of one kind, polled while their view is visible. */
export class DutyView {
  private current: ReadonlyMap<string, DutyMonitor> = new Map();
  private failure: string | undefined;
  private watched = false;

  constructor(private readonly open: () => readonly DutyMonitor[]) {
    this.reload();
  }

  /** By id, in the order of the settings. */
  get monitors(): ReadonlyMap<string, DutyMonitor> {
    return this.current;
  }

  /** Why the settings cannot be used. There are no duties meanwhile. */
  get problem(): string | undefined {
    return this.failure;
  }

  get changeable(): boolean {
    return [...this.current.values()].some(({ duty }) => whyReadOnly(duty.pool) === undefined);
  }

  /** Empty only if the settings have no such duty. */
  tree(): Branch {
    return joinBranches(
      single(this.failure !== undefined && messageNode("failed", this.failure)),
      mapBranch(this.current, rowOf),
    );
  }

  /** Reads the settings again. A duty whose settings and pool are the same keeps its data. */
  reload(): void {
    let opened: readonly DutyMonitor[] = [];
    try {
      opened = this.open();
      this.failure = undefined;
    } catch (error) {
      this.failure = messageOf(error);
    }
    const monitors = new Map(
      opened.map((monitor) => {
        const known = this.current.get(monitor.id);
        return [monitor.id, known?.isSameAs(monitor) ? known : monitor];
      }),
    );
    for (const [id, monitor] of this.current) if (monitors.get(id) !== monitor) monitor.dispose();
    this.current = monitors;
    this.watch(this.watched);
  }

  watch(watched: boolean): void {
    this.watched = watched;
    for (const monitor of this.current.values()) monitor.watch(watched);
  }
}

/** A row offers only what its pool allows. */
function rowOf(monitor: DutyMonitor): TreeNode {
  const { pool } = monitor.duty;
  const locked = whyReadOnly(pool) === undefined ? {} : { commands: [] };
  return changeNode(monitor.node(), () => ({ pool: pool.name, duty: monitor.id, ...locked }));
}
