import { mayBeKnob } from "./knob-filter";

/** A word of HTCondor's, a submit command, a template, or the one knob that tells though it is a single word. */
const TELLING_TEXT = [
  /condor|\b(?:startd|schedd|negotiator|daemon_list)/i,
  /^[ \t]*(?:executable|universe|MyType)[ \t]*=/im,
  /^[ \t]*use[ \t]+\w+[ \t]*:/im,
  /^[ \t]*START[ \t]+@?=/m,
];
/** An assignment, a template or the start of an ad. Without one, a text that speaks of HTCondor is only prose. */
const STATEMENT = /^[ \t]*(?:[\w.]+[ \t]*@?=|use[ \t]+\w+[ \t]*:|[[{])/im;
/** Without a prefix such as `MASTER.`. The dots in a subgroup's name come after an underscore. */
const ASSIGNED_NAME = /^[ \t]*(?:[A-Za-z\d]+\.)*([A-Za-z_][\w.]*[ \t]*)@?=/gm;
/** In capitals, and with a space that a shell would not allow. */
const LIKE_A_KNOB = /^[A-Z\d]+_\S+\s/;

/** Whether a text could be HTCondor's, and so is worth starting the server for. */
export function isPlausible(text: string): boolean {
  return STATEMENT.test(text) && (TELLING_TEXT.some((pattern) => pattern.test(text)) || setsKnobs(text));
}

/** The server, too, wants a third of the names to be knobs. */
function setsKnobs(text: string): boolean {
  const names = [...text.matchAll(ASSIGNED_NAME)].map(([, name = ""]) => name);
  const knobs = names.filter((name) => mayBeKnob(name.trim()));
  return knobs.some((name) => LIKE_A_KNOB.test(name)) && 3 * knobs.length >= names.length;
}
