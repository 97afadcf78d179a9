/** Where a macro's value comes from: a queue line's variables, then the file, then condor_submit itself. */
import { Budget, Expander, type Lookup } from "../macro/expander";
import { unknown } from "../macro/unknown";
import { Traced } from "../text/traced";
import { OpenExpander } from "./expansion";
import type { Surroundings } from "./model";
import { keyOf, Table } from "./table";

/** One job's own macros, by their names in lower case. */
export interface JobMacros {
  readonly variables: ReadonlyMap<string, Traced>;
  readonly counters: ReadonlyMap<string, Traced>;
}

const NO_JOB: JobMacros = { variables: new Map(), counters: new Map() };
/** condor_submit always sets these, so a default after one is never taken. */
const ALWAYS_SET =
  /^(?:arch|opsys(?:andver|majorver|ver)?|islinux|iswindows|spool|submit_(?:file|time)|year|month|day|(?:cluster|proc)id|cluster|process|node|row|itemindex|step)$/;
/** What these come to, unless the file sets them. */
const STAND_INS = new Map([
  ["request_cpus", "$(RequestCpus)"],
  ["request_memory", "$(RequestMemory)"],
  ["vm_vcpus", "$(request_cpus)"],
  ["vm_memory", "$(request_memory)"],
  ["jobid", "$(ClusterId).$(ProcId)"],
]);

export class Macros {
  readonly table = new Table();
  private readonly budget = new Budget();
  private readonly supplied: ReadonlyMap<string, Traced>;

  constructor(private readonly surroundings: Surroundings) {
    const entries = Object.entries(surroundings.supplied ?? {});
    this.supplied = new Map(entries.map(([name, value]) => [keyOf(name), Traced.computed(value)]));
  }

  /** What the user has set. */
  written(name: string, moment?: number, job = NO_JOB): Traced | undefined {
    const setting = this.table.get(name, moment);
    return job.variables.get(keyOf(name)) ?? (setting?.status === "maybe" ? unknown(name) : setting?.raw);
  }

  /** Without a moment, it follows the file as it is read. */
  lookup(moment?: number, job = NO_JOB): Lookup {
    return (name) => {
      const key = keyOf(name);
      const value = this.written(name, moment, job) ?? job.counters.get(key) ?? this.supplied.get(key);
      if (value) return value;
      const standIn = STAND_INS.get(key);
      return standIn ? Traced.computed(standIn) : ALWAYS_SET.test(key) ? unknown(name) : undefined;
    };
  }

  expander(moment?: number, job?: JobMacros): Expander {
    return new OpenExpander(this.lookup(moment, job), this.surroundings.host, this.budget);
  }

  conditionExpander(): Expander {
    const { host, supplied } = this.surroundings;
    return supplied ? new Expander({ lookup: this.lookup(), host }, this.budget) : this.expander();
  }

  /** Nothing, if that is not known. */
  isDefined(name: string): boolean | undefined {
    const text = this.lookup()(name)?.text;
    if (text === undefined) return this.surroundings.supplied ? false : undefined;
    return this.table.get(name)?.status === "maybe" ? undefined : text !== "";
  }
}
