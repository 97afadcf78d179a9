/** The commands of a job transform or a route, with what follows each. */
export const TRANSFORM_COMMANDS: Readonly<Record<string, string>> = {
  COPY: "attribute newAttribute",
  DEFAULT: "attribute expression",
  DELETE: "attribute",
  EVALMACRO: "macro expression",
  EVALSET: "attribute expression",
  NAME: "name",
  RENAME: "attribute newAttribute",
  REQUIREMENTS: "expression",
  SET: "attribute expression",
  UNIVERSE: "universe",
};

const BEFORE_CLASSAD_TEXT = /^\s*(?:COPY|DEFAULT|DELETE|EVALMACRO\s+\S+|EVALSET|RENAME|REQUIREMENTS|SET)\s/i;

/** Where attributes and expressions begin in a line of a transform, if it has any. */
export function classAdTextStart(line: string): number | undefined {
  return BEFORE_CLASSAD_TEXT.exec(line)?.[0].length;
}
