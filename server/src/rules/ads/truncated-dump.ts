import { attributeNamed, isOpen, type Part, type WrittenAd } from "../../classad/document/model";
import { startOfLine } from "../../classad/document/old-form";
import { type Span, span } from "../../text/span";
import type { AdRule } from "./subject";

/** People leave out the blank line at the end, but they do not write this much. */
const SIZE_OF_A_RECORDED_AD = 1000;

export const truncatedDump: AdRule = {
  code: "truncated-dump",
  severity: "error",
  title: "A dump that was cut short",
  explanation:
    "The file ends in the middle of an ad or of a list of ads, as when a disk fills up or a tool is interrupted. " +
    "What is left would pass for a smaller pool. It is a warning where HTCondor reads all that is left: in the " +
    "old form, and between two ads.",
  example: { wrong: '[\n{"Cpus": 4},\n{"Cpus": 8, "Mem', right: '[\n{"Cpus": 4},\n{"Cpus": 8, "Memory": 512}\n]\n' },
  evidence: "src/classad/jsonSource.cpp, ClassAdJsonParser::parseClassAd",
  *check({ source, ad, cut }) {
    if (!cut) return;
    const isOld = ad?.form === "old";
    const end = isOld ? "end it with a blank line" : "close its brackets";
    const message = `The dump breaks off here, so ads may be missing. Record it again, or if it is whole, ${end}.`;
    yield { source, span: cut, message, atMost: isOld || !ad ? "warning" : undefined };
  },
};

/** Where a file breaks off, judged by its last part and the ad before that. A file of one ad is no dump. */
export function cutIn(text: string, last: Part, previous: WrittenAd | undefined): Span | undefined {
  if (!previous) return undefined;
  const { ad } = last;
  if (!(ad?.form === "old" ? endsEarly(text, ad, previous) : isOpen(ad ?? last))) return undefined;
  const end = text.trimEnd().length;
  const lastAttribute = ad?.attributes.at(-1);
  const start = Math.max(startOfLine(text, end), lastAttribute?.start ?? ad?.start ?? end - 1);
  // The last ad may be only a no-break space, which is trimmed too.
  return span(start, start < end ? end : text.length);
}

/** The tools print the attributes of every ad in one order, and a blank line after the last. */
function endsEarly(text: string, ad: WrittenAd, previous: WrittenAd): boolean {
  const after = text.slice(ad.end);
  if (previous.end - previous.start < SIZE_OF_A_RECORDED_AD || /\n[^]/.test(after)) return false;
  const last = ad.attributes.at(-1);
  if (last?.end !== ad.end || last.value.fault) return !after.includes("\n");
  const counterpart = attributeNamed(previous, last.name.text);
  return (
    counterpart !== undefined &&
    counterpart !== previous.attributes.at(-1) &&
    ad.attributes.length < previous.attributes.length
  );
}
