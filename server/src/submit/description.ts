import type { Release } from "../catalog/release";
import { findSubmitCommand } from "../catalog/submit-commands";
import type { Expander } from "../macro/expander";
import type { Statement } from "../macro/statements";
import type { Source } from "../text/source";
import type { Traced } from "../text/traced";
import type { Fault, Queue, Setting, Surroundings } from "./model";
import type { QueuedJobs } from "./queue";
import { Reader } from "./reader";

/** A submit file as condor_submit reads it. Nothing in it is ever run. */
export class SubmitDescription {
  readonly release: Release;
  /** Of the file itself, without what it includes. */
  readonly statements: readonly Statement[];
  /** In the order of reading, with those of included files. */
  readonly settings: readonly Setting[];
  /** But for those under a false `if`. */
  readonly queues: readonly Queue[];
  readonly faults: readonly Fault[];
  /** Whether something was not read, such as a template or a command's output, and may set anything. */
  readonly partial: boolean;
  private readonly expanders = new Map<Setting, Expander>();

  constructor(
    readonly source: Source,
    readonly surroundings: Surroundings,
  ) {
    const reader = new Reader(source, surroundings);
    this.release = surroundings.host.release;
    this.statements = reader.read(source, "active");
    this.settings = reader.settings;
    this.queues = reader.queues;
    this.partial = reader.partial;
    const atEnd = reader.macros.expander();
    let [moment, next] = [0, 0];
    for (const setting of this.settings) {
      while ((reader.queues[next]?.moment ?? Infinity) <= moment) next++;
      this.expanders.set(setting, reader.queues[next]?.expander ?? atEnd);
      if (setting.status !== "skipped") moment++;
    }
    this.faults = distinct([...reader.faults, ...this.expansionFaults(reader.queues)]);
  }

  /** Expanded as at the next queue line, or else at the end of the file. */
  valueOf(setting: Setting): Traced {
    return this.expanders.get(setting)?.expand(setting.raw) ?? setting.raw;
  }

  /** condor_submit expands only what a job needs, so a fault in an unused macro does no harm. */
  private expansionFaults(queues: readonly QueuedJobs[]): Fault[] {
    const byExpander = new Map(queues.map((queue) => [queue.expander, queue]));
    for (const [setting, expander] of this.expanders) {
      const needed = setting.attribute !== undefined || findSubmitCommand(setting.name) !== undefined;
      if (needed && byExpander.get(expander)?.setting(setting.name) === setting) this.valueOf(setting);
    }
    return queues.flatMap((queue) =>
      queue.expander.faults.map(({ kind, reference, message }) => ({
        kind,
        message,
        place: reference.locate() ?? queue.place,
      })),
    );
  }
}

/** A line can be read more than once. */
function distinct(faults: readonly Fault[]): Fault[] {
  const keyOf = ({ place, message }: Fault) => `${place.source.path}:${place.start}:${message}`;
  return [...new Map(faults.map((fault) => [keyOf(fault), fault])).values()];
}
