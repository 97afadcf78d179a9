import { decodeUtf8 } from "../text/bytes";
import { UserError } from "../text/errors";
import { nameArgument } from "./arguments";
import type { ToolCall } from "./call";
import { firstWords, ToolError } from "./tool-error";

/** A knob as a running daemon has it. In a value of several lines, blank lines and indentation are lost. */
export interface RunningKnob {
  /** With its macros expanded. */
  readonly value: string;
  readonly raw?: string;
  /** `/etc/condor/condor_config, line 7`, or one of `<Default>`, `<Detected>`, `<Environment>` and `<runtime>`. */
  readonly origin?: string;
  /** What it would be, unexpanded, if nothing set it. */
  readonly builtIn?: string;
}

export interface NamedKnob extends RunningKnob {
  readonly name: string;
}

export interface Informant {
  readonly address: string;
  /** For messages: "the schedd ap.example.org". */
  readonly label: string;
}

/** Every daemon has it. The tool words a refusal as "Not defined", so this tells the two apart. */
const WITNESS = "PID";
const FIELDS: Partial<Record<string, string>> = { at: "origin", raw: "raw", expanded: "value", default: "builtIn" };

/** Those of the names that the daemon knows, in upper case. Its own prefixes count: `STARTD.START` answers for `START`. */
export function knobsOf(daemon: Informant, names: readonly string[]): ToolCall<NamedKnob[]> {
  const odd = names.find((name) => !isAskable(name));
  if (odd !== undefined) throw new UserError(`"${odd}" is not a knob's name. Use letters, digits, _ and . only.`);
  const parse = (output: Uint8Array) =>
    witnessed(daemon, parseKnobs(output, "value")).map((knob) => ({
      ...knob,
      raw: knob.raw?.replace(/^\S+ =\s?/, ""),
    }));
  return {
    ...ask(daemon, [WITNESS, ...names]),
    parse,
    // One unset name is enough for status 1.
    parseFailure({ status, stdout, stderr }) {
      if (status !== 1 || !/^(Not defined: |Can't (connect|send|receive|read) )/m.test(stderr)) return undefined;
      if (/^Can't /m.test(stderr)) throw unanswered(daemon, stderr);
      return parse(stdout);
    },
  };
}

/** All that the daemon has, defaults included. The tool connects once for each of them, a thousand times. */
export function allKnobsOf(daemon: Informant): ToolCall<NamedKnob[]> {
  return {
    ...ask(daemon, ["-dump"]),
    patience: 6,
    parse: (output) => witnessed(daemon, parseKnobs(output, "raw")),
    parseFailure({ stderr }) {
      if (/^Can't (connect|send|receive|read) /m.test(stderr)) throw unanswered(daemon, stderr);
      return undefined;
    },
  };
}

/** The tool would take anything else for an option or a query of another kind. */
export function isAskable(name: string): boolean {
  return /^\w[\w.]*$/.test(name);
}

/** Never with -pool, which the tool refuses unless it is given a name. */
function ask({ address, label }: Informant, what: readonly string[]) {
  const args = ["-address", nameArgument(address), "-verbose", ...what];
  return { program: "condor_config_val", args, effect: "reads", peer: label } as const;
}

function witnessed(daemon: Informant, knobs: NamedKnob[]): NamedKnob[] {
  if (knobs.some(({ name }) => name === WITNESS)) return knobs;
  throw unanswered(daemon, "");
}

function unanswered({ label }: Informant, stderr: string): ToolError {
  const cure = "Check that it is up, that no firewall is in the way, and that you have READ rights there.";
  const words = stderr === "" ? "" : `\ncondor_config_val said: ${firstWords(stderr)}`;
  return new ToolError("unreachable", `Could not read the configuration of ${label}. ${cure}${words}`);
}

/** A knob is a line `NAME = text`, or an indented block after `NAME @=end`, and then comments that give its fields. */
function parseKnobs(output: Uint8Array, headline: "value" | "raw"): NamedKnob[] {
  // An unset name leaves this remark, which is untrue.
  const text = decodeUtf8(output).replace(/^ # the remote HTCondor version does not support -raw or -verbose/gm, "");
  const entries = text.matchAll(/^([^\s#]\S*) (?:= ?([^\n]*)|@=end((?:\n [^\n]*)*)\n@end)((?:\n #[^\n]*)*)/gm);
  return [...entries].map(([, name = "", line, block = "", comments = ""]) => {
    const fields: Record<string, string> = { [headline]: line ?? unindent(block, /^ +/) };
    for (const [, label = "", first = "", rest = ""] of comments.matchAll(
      /\n # (\w+): ?([^\n]*)((?:\n # {2}[^\n]*)*)/g,
    )) {
      const field = FIELDS[label];
      if (field !== undefined) fields[field] = rest === "" ? first : unindent(rest, /^ # +/);
    }
    return { name, value: "", ...fields };
  });
}

function unindent(block: string, indent: RegExp): string {
  const [, ...lines] = block.split("\n");
  return lines.map((line) => line.replace(indent, "")).join("\n");
}
