/** What gives a macro its value at one place in a submit file. */
import type { SubmitDescription } from "../../submit/description";
import type { Queue, Setting } from "../../submit/model";
import { keyOf } from "../../submit/table";
import { touches } from "../../text/span";
import { type Mention, mentionsIn } from "../mentions";

/** A variable of the queue line, if there is no setting. With a queue, the macro is expanded for that line's jobs. */
export type Binding = Readonly<{ setting: Setting; queue?: Queue } | { setting?: undefined; queue: Queue }>;

/** The `$(NAME)` or `$FUNCTION` under the cursor. */
export function referenceAt(description: SubmitDescription, offset: number): Mention | undefined {
  const isReference = (each: Mention) =>
    each.kind === "macro-function" || (each.kind === "macro" && each.role === "used");
  return mentionsIn(description).find((each) => touches(each, offset) && isReference(each));
}

/** The setting whose statement holds the offset. */
export function settingAt({ source, settings }: SubmitDescription, offset: number): Setting | undefined {
  return settings.findLast(({ place }) => place.source === source && touches(place, offset));
}

/** The queue lines whose jobs get the setting. */
export function queuesWith({ queues }: SubmitDescription, setting: Setting): Queue[] {
  return queues.filter((queue) => queue.setting(setting.name) === setting);
}

/** A value is expanded anew at each queue line, so one reference can have several bindings. */
export function bindingsOf(description: SubmitDescription, name: string, offset: number): Binding[] {
  const key = keyOf(name);
  const owner = settingAt(description, offset);
  // In `A = $(A) more`, the reference means the earlier value.
  if (owner && keyOf(owner.name) === key) return owner.previous ? [{ setting: owner.previous }] : [];

  const queues = owner ? queuesWith(description, owner) : [];
  if (queues.length > 0) return queues.flatMap((queue) => bindingAt(queue, name) ?? []);

  // Conditions, includes and queue lines are expanded as they are read. A value that no job gets has no such moment.
  const settings = description.settings.filter((each) => keyOf(each.name) === key && each.status !== "skipped");
  const isEarlier = ({ place }: Setting) => place.source !== description.source || place.start < offset;
  const setting = settings.findLast(isEarlier) ?? (owner && settings[0]);
  return setting ? [{ setting }] : [];
}

function bindingAt(queue: Queue, name: string): Binding | undefined {
  if (queue.variables.some((variable) => keyOf(variable) === keyOf(name))) return { queue };
  const setting = queue.setting(name);
  return setting && { setting, queue };
}
