import { quoteString } from "../../../classad/printer";
import { UserError } from "../../../text/errors";
import type { Link } from "./panel";

/** Makes a constraint, with each text quoted. Nothing, if HTCondor cannot be given one of them. */
function linker(view: Link["view"]) {
  return (
    parts: TemplateStringsArray,
    ...values: readonly (string | number | readonly string[])[]
  ): Link | undefined => {
    try {
      return { view, filter: String.raw({ raw: parts }, ...values.map(write)) };
    } catch (error) {
      if (error instanceof UserError) return undefined;
      throw error;
    }
  };
}

function write(value: string | number | readonly string[]): string {
  if (typeof value === "object") return `{${value.map(write).join(", ")}}`;
  return typeof value === "string" ? quoteString(value) : String(value);
}

export const slotsWhere = linker("slots");
export const jobsWhere = linker("queues");

/** A host that runs several startds names each of them NAME@HOST. */
export function machineLink(name: string, host: string | undefined): Link | undefined {
  return name === host ? slotsWhere`Machine == ${name}` : slotsWhere`splitSlotName(Name)[1] == ${name}`;
}
