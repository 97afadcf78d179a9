import type { WrittenAttribute } from "../../classad/document/model";
import type { Source } from "../../text/source";
import type { FileFinding } from "../rule";
import { type AdRule, attributesOf } from "./subject";

interface Repeat {
  readonly earlier: WrittenAttribute;
  readonly later: WrittenAttribute;
}

/** So many repeats in a row are a second ad, not so many slips. */
const REPEATS_OF_AN_AD = 3;

export const duplicateAttribute: AdRule = {
  code: "duplicate-attribute",
  severity: "warning",
  title: "An attribute that is set twice in one ad",
  explanation:
    "Names are the same whatever the case of their letters, and the later value replaces the earlier without a " +
    "word. Two ads with no blank line between them become one in this way. If both values are alike, it is a hint.",
  example: { wrong: "Memory = 2048\nCpus = 1\nmemory = 4096\n", right: "Cpus = 1\nMemory = 4096\n" },
  *check(subject) {
    const { source, ad } = subject;
    const attributes = attributesOf(subject);
    const repeats = repeatsIn(attributes);
    const [first] = repeats;
    if (!first) return;
    const rest = attributes.length - attributes.indexOf(first.later);
    if (ad?.form === "old" && repeats.length >= REPEATS_OF_AN_AD && repeats.length > 0.75 * rest) {
      const message = `From here on, ${repeats.length} attributes are set again. If another ad begins here, put a blank line before it.`;
      yield { ...findingFor(first, source), message, atMost: undefined };
    } else {
      for (const repeat of repeats) yield findingFor(repeat, source);
    }
  },
};

function repeatsIn(attributes: readonly WrittenAttribute[]): Repeat[] {
  const latest = new Map<string, WrittenAttribute>();
  const repeats: Repeat[] = [];
  for (const later of attributes) {
    const key = later.name.text.toLowerCase();
    const earlier = latest.get(key);
    if (earlier) repeats.push({ earlier, later });
    latest.set(key, later);
  }
  return repeats;
}

function findingFor({ earlier, later }: Repeat, source: Source): FileFinding {
  const isSame = earlier.value.written === later.value.written;
  const outcome = isSame ? "to the same value" : "and this value replaces the earlier one";
  return {
    source,
    span: later.name,
    message: `${earlier.name.text} is already set in this ad, ${outcome}. Keep one of the two.`,
    atMost: isSame ? "hint" : undefined,
    related: [{ place: { source, start: earlier.start, end: earlier.end }, message: "It is set here first." }],
  };
}
