import { lastAtOrBefore } from "../text/lines";
import type { Setting } from "./model";

/** Case does not count, and `+X` is another way to write `MY.X`. */
export function keyOf(name: string): string {
  return name.replace(/^[+-]/, "my.").toLowerCase();
}

/** Every value that each name has had, so that a queue line needs no copy of the table, only its `moment`. */
export class Table {
  /** How many settings have been made. */
  moment = 0;
  private readonly histories = new Map<string, { setting: Setting; moment: number }[]>();

  set(setting: Setting): void {
    const key = keyOf(setting.name);
    const history = this.histories.get(key) ?? [];
    history.push({ setting, moment: ++this.moment });
    this.histories.set(key, history);
  }

  get(name: string, moment = this.moment): Setting | undefined {
    const history = this.histories.get(keyOf(name)) ?? [];
    const entry = history[lastAtOrBefore(history, moment, (each) => each.moment)];
    return entry && entry.moment <= moment ? entry.setting : undefined;
  }

  all(moment: number): Setting[] {
    return [...this.histories.keys()].flatMap((key) => this.get(key, moment) ?? []);
  }
}
