import { decodeUtf8 } from "../../text/bytes";
import type { ToolCall } from "../call";
import { firstWords, ToolError } from "../tool-error";

/** Gives the value of one of a record's fields, or "" if it has none. */
export type Field = (name: string) => string;

/** These run to the end of their line, and may hold anything. */
const FREE_TEXT = /^ *(Reason|Comment|Extra|OS)=(.*)$/gm;

/** Lists records that each start with the field `key`. It reads text, because 22.05 has no `scontrol --json`. */
export function scontrolShow<Result>(what: string, key: string, read: (records: Field[]) => Result): ToolCall<Result> {
  return {
    program: "scontrol",
    args: ["--all", "--details", "show", what],
    // The usual form of a time is local, and names no zone.
    variables: { SLURM_TIME_FORMAT: "%s", SCONTROL_FUTURE: undefined, SLURM_JSON: undefined, SLURM_YAML: undefined },
    effect: "reads",
    peer: "slurmctld",
    parse(output) {
      const listing = decodeUtf8(output);
      const [before = "", ...records] = `\n${listing}`.split(new RegExp(`\\n(?=${key}=)`));
      if (!/^\s*(No \w+ (in the system|configured.*)\s*)?$/.test(before)) {
        const cure = `Check that "scontrol show ${what}" works.`;
        throw new ToolError("bad-output", `scontrol gave no list of ${what}. ${cure}\n${firstWords(before)}`);
      }
      return read(records.map(fieldsOf));
    },
  };
}

function fieldsOf(record: string): Field {
  const found = [...record.replace(FREE_TEXT, "").matchAll(/\b(\w+)=(\S*)/g), ...record.matchAll(FREE_TEXT)];
  // Reversed, so that the first of a name wins over what the further lines of a reason may hold.
  const fields = new Map(found.reverse().map(([, name, value = ""]) => [name, value === "(null)" ? "" : value]));
  return (name) => fields.get(name) ?? "";
}
