import type { Pool } from "../../../pools/pool";
import { readSettings } from "../../../pools/settings/file";
import type { Settings } from "../../../pools/settings/schema";
import { UserError } from "../../../text/errors";
import type { Logins } from "../../../tools/ssh/logins";
import { DUTY_VIEW_IDS, type DutyViewId, type ViewId } from "../../protocol";
import { editorLogins } from "../open-pools";
import { monitorStocks } from "../interactive/stock-monitor";
import type { Service } from "../service";
import { monitorGuests } from "../slurm/guest-monitor";
import { monitorFleets } from "../vm/fleet-monitor";
import type { DutyMonitor } from "./duty-monitor";
import { DutyView } from "./duty-view";

/** What the duties of one kind are opened from. */
export interface Site {
  readonly settings: Settings;
  /** The fleet's own, so that a plan lapses with its pool's settings. */
  readonly pools: readonly Pool[];
  readonly env: NodeJS.ProcessEnv;
  readonly logins: Logins;
}

type Open = (site: Site, onChange: () => void) => readonly DutyMonitor[];

/** Everything in the settings that the controller maintains. */
export class Duties {
  readonly views: Readonly<Record<DutyViewId, DutyView>>;

  constructor(
    private readonly service: Pick<Service, "client" | "fleet" | "env" | "settingsFile">,
    private readonly onChange: (view: DutyViewId) => void,
  ) {
    this.views = {
      slurm: this.viewOf("slurm", monitorGuests),
      vms: this.viewOf("vms", monitorFleets),
      placeholders: this.viewOf("placeholders", monitorStocks),
    };
  }

  get monitors(): DutyMonitor[] {
    return this.each.flatMap(({ monitors }) => [...monitors.values()]);
  }

  /** What is wrong with the settings. */
  get problems(): string[] {
    return [...new Set(this.each.flatMap(({ problem }) => problem ?? []))];
  }

  /** The views with a duty whose pool takes changes. */
  get changeable(): DutyViewId[] {
    return DUTY_VIEW_IDS.filter((view) => this.views[view].changeable);
  }

  /** Throws a UserError if there is none of that id. */
  get(id: string): DutyMonitor {
    const monitor = this.monitors.find((each) => each.id === id);
    if (!monitor) throw new UserError(this.problems[0] ?? `The settings have no ${id}. Refresh the views.`);
    return monitor;
  }

  /** For after the fleet was reloaded. */
  reload(): void {
    for (const view of this.each) view.reload();
  }

  watch(visible: readonly ViewId[]): void {
    for (const view of DUTY_VIEW_IDS) this.views[view].watch(visible.includes(view));
  }

  async invalidate(): Promise<void> {
    await Promise.all(this.monitors.map((monitor) => monitor.invalidate()));
  }

  dispose(): void {
    for (const monitor of this.monitors) monitor.dispose();
  }

  private get each(): DutyView[] {
    return Object.values(this.views);
  }

  private viewOf(view: DutyViewId, open: Open): DutyView {
    const { fleet, env, settingsFile } = this.service;
    return new DutyView(() => {
      if (fleet.settingsProblem !== undefined) throw new UserError(fleet.settingsProblem);
      const file = settingsFile();
      if (file === undefined) return [];
      const pools = [...fleet.monitors.values()].map(({ pool }) => pool);
      const site = { settings: readSettings(file), pools, env, logins: editorLogins(this.service) };
      return open(site, () => this.onChange(view));
    });
  }
}
