/** Finds the knob that a name is a slip for. */
import { existsIn } from "../../../catalog/history";
import { composedKnobs, knobsOf } from "../../../catalog/knobs";
import { lazy, perRelease } from "../../../catalog/lazy";
import type { Vocabulary } from "../../../catalog/vocabulary";
import { SpellingIndex } from "../../../text/spelling";
import type { Subject } from "../subject";

/** A name with no description is a helper macro such as MINUTE, and sites have many like it. */
const describedKnobs = perRelease(
  (release) =>
    new SpellingIndex(knobsOf(release).flatMap(({ name, summary, enforced }) => ((summary ?? enforced) ? name : []))),
);

/** The fixed words of composed names: STARTD, CRON and EXECUTABLE in `STARTD_CRON_<name>_EXECUTABLE`. */
const composedWords = lazy(
  () => new SpellingIndex(composedKnobs().flatMap(({ name }) => name.replace(/<[^>]*>/g, "").match(/[A-Z]+/g) ?? [])),
);

export function knobSpelling({ vocabulary }: Subject): (typed: string) => string | undefined {
  const builtIn = new Set(knobsOf(vocabulary.release));
  const declared = new SpellingIndex(vocabulary.knobs().flatMap((knob) => (builtIn.has(knob) ? [] : knob.name)));
  const described = describedKnobs(vocabulary.release);
  const mended = new Map<string, string[]>();
  const mend = (word: string) => {
    const meant = mended.get(word) ?? mendWord(word);
    mended.set(word, meant);
    return meant;
  };
  return (typed) => composedMiss(typed, mend, vocabulary) ?? declared.nearMiss(typed) ?? described.nearMiss(typed);
}

/** Composed names cannot be listed, so this mends one word at a time and asks whether that makes a knob. */
function composedMiss(typed: string, mend: (word: string) => string[], vocabulary: Vocabulary): string | undefined {
  for (const { 0: word, index } of typed.matchAll(/[a-z]+/gi)) {
    for (const meant of mend(word.toUpperCase())) {
      const name = typed.slice(0, index) + meant + typed.slice(index + word.length);
      const knob = vocabulary.findKnob(name);
      if (knob && !knob.loose && knob.name.includes("<") && existsIn(knob, vocabulary.release)) return name;
    }
  }
  return undefined;
}

function mendWord(word: string): string[] {
  const words = composedWords();
  const otherNumber = word.endsWith("S") ? word.slice(0, -1) : `${word}S`;
  // These two reach the words that are too short for a near miss, such as ARGS and CRON.
  const swaps = word.length === 4 ? [0, 1, 2].map((at) => swapAt(word, at)) : [];
  return [otherNumber, ...swaps, words.nearMiss(word) ?? word].filter((each) => each !== word && words.has(each));
}

function swapAt(word: string, at: number): string {
  return word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2);
}
