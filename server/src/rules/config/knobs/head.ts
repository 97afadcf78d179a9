import type { Place } from "../../../text/source";
import type { Assignment } from "../subject";

interface Head {
  /** What stands between the name and the operator, trimmed. */
  readonly words: Place & { readonly text: string };
  readonly operator: Place;
}

/** The part of an assignment that the parser passes over, as HTCondor does. */
export function headOf({ definition: { place, statement } }: Assignment): Head | undefined {
  const { source } = place;
  const afterName = place.start + statement.name.text.length;
  const between = /^[^=:@\n]*(?=[=:@])/.exec(source.text.slice(afterName, place.end))?.[0];
  if (between === undefined || !source.text.startsWith(statement.name.text, place.start)) return undefined;
  const text = between.trim();
  const start = afterName + between.indexOf(text);
  const operatorAt = afterName + between.length;
  return {
    words: { source, start, end: start + text.length, text },
    operator: { source, start: operatorAt, end: operatorAt + statement.operator.length },
  };
}
