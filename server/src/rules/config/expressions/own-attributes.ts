import type { Expr } from "../../../classad/ast";
import type { Subject } from "../subject";
import { listedAttributes } from "./advertised";
import { transformsOf } from "./transforms";

const RESOURCE = /MACHINE_RESOURCE_(?:INVENTORY_)?(\w+)$/i;
const RESOURCE_PREFIXES = ["", "Request", "Assigned", "Available", "Child", "Detected", "Total", "TotalSlot"];

/** The attributes that the tree itself puts into ads. `brackets` are its transforms in the old form. */
export function ownAttributes(subject: Subject, brackets: readonly Expr[]): string[] {
  const listed = subject.shared(listedAttributes).map(({ name }) => name);
  const resources = subject.configuration.reading.definitions.flatMap(({ name }) => {
    const resource = RESOURCE.exec(name)?.[1];
    return resource ? RESOURCE_PREFIXES.map((prefix) => prefix + resource) : [];
  });
  const set = subject.shared(transformsOf).flatMap(({ commands }) =>
    commands.flatMap(({ keyword, name, rest }) => {
      if (keyword === "COPY" || keyword === "RENAME") return rest.text;
      return keyword === "SET" || keyword === "EVALSET" || keyword === "DEFAULT" ? name.text : [];
    }),
  );
  // A transform that sets RequestMemory leaves it what it was: a job's number.
  const invented = [...resources, ...set, ...brackets.flatMap(setByBrackets)].filter(
    (name) => !subject.vocabulary.findAttribute("job", name) && !subject.vocabulary.findAttribute("machine", name),
  );
  return [...listed, ...invented];
}

function setByBrackets(ad: Expr): string[] {
  if (ad.kind !== "record") return [];
  return ad.attributes.map(({ name, value }) =>
    /^copy_/i.test(name.text) && value.kind === "literal"
      ? String(value.value)
      : name.text.replace(/^(?:eval_)?set_/i, ""),
  );
}
