import type { Expander } from "../macro/expander";
import { unknown } from "../macro/unknown";
import type { Place } from "../text/source";
import { Traced } from "../text/traced";
import { type Item, splitItem } from "./items";
import type { JobMacros, Macros } from "./macros";
import type { Queue, QueueForm, Setting, Status } from "./model";

interface Batch {
  readonly place: Place;
  readonly status: Status;
  readonly form: QueueForm;
  readonly variables: readonly string[];
  readonly partial: boolean;
  /** Each of these three is absent if it is not known. */
  readonly jobsPerItem?: number;
  readonly items?: readonly Item[];
  readonly firstProcess?: number;
}

/** The jobs of one queue line, which see the settings as they stood there. */
export class QueuedJobs implements Queue {
  readonly place: Place;
  readonly status: Status;
  readonly form: QueueForm;
  readonly variables: readonly string[];
  readonly partial: boolean;
  readonly count: number | undefined;
  readonly moment: number;
  /** For the first job. */
  readonly expander: Expander;
  private readonly firstJob: JobMacros;

  constructor(
    private readonly batch: Batch,
    private readonly macros: Macros,
  ) {
    const { items, jobsPerItem } = batch;
    this.place = batch.place;
    this.status = batch.status;
    this.form = batch.form;
    this.variables = batch.variables;
    this.partial = batch.partial;
    this.count = jobsPerItem === 0 ? 0 : items && jobsPerItem && items.length * jobsPerItem;
    this.moment = macros.table.moment;
    this.firstJob = this.macrosOf(0);
    this.expander = macros.expander(this.moment, this.firstJob);
  }

  setting(name: string): Setting | undefined {
    return this.macros.table.get(name, this.moment);
  }

  settings(): Setting[] {
    return this.macros.table.all(this.moment);
  }

  value(name: string, job = 0): Traced | undefined {
    const own = job === 0 ? this.firstJob : this.macrosOf(job);
    const raw = this.macros.written(name, this.moment, own);
    return raw && (job === 0 ? this.expander : this.macros.expander(this.moment, own)).expand(raw);
  }

  expand(text: Traced): Traced {
    return this.expander.expand(text);
  }

  private macrosOf(job: number): JobMacros {
    const { items, jobsPerItem = 1, firstProcess } = this.batch;
    const perItem = Math.max(jobsPerItem, 1);
    const item = items?.[Math.floor(job / perItem)];
    const values = item && splitItem(item.text, this.variables.length);
    const process = firstProcess === undefined ? undefined : firstProcess + job;
    const row = item?.row ?? Math.floor(job / perItem);
    const counters = Object.entries({ process, procid: process, step: job % perItem, row, itemindex: row });
    return {
      variables: new Map(this.variables.map((name, index) => [name.toLowerCase(), values?.[index] ?? unknown(name)])),
      counters: new Map(counters.map(([name, n]) => [name, n === undefined ? unknown(name) : Traced.computed(`${n}`)])),
    };
  }
}
