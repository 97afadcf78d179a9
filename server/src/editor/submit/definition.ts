import type { Location } from "vscode-languageserver";
import type { Queue } from "../../submit/model";
import type { Place } from "../../text/source";
import { locationOf } from "../places";
import { bindingsOf, referenceAt } from "./bindings";
import type { SubmitFile } from "./file";

/** The settings and queue variables that give the macro under the cursor its values. */
export function definitionsAt({ description }: SubmitFile, offset: number): Location[] {
  const reference = referenceAt(description, offset);
  if (reference?.kind !== "macro") return [];
  const bindings = bindingsOf(description, reference.written, offset);
  const distinct = new Map(bindings.map((binding) => [binding.setting ?? binding.queue, binding]));
  return [...distinct.values()].map(({ setting, queue }) =>
    locationOf(setting ? (setting.statement.name.locate() ?? setting.place) : variableIn(queue, reference.written)),
  );
}

/** The keyword, for an `Item` that the line does not spell out. */
function variableIn({ place }: Queue, name: string): Place {
  const words = [...place.source.text.slice(place.start, place.end).matchAll(/[\w.]+/g)];
  const form = words.findIndex(([word]) => /^(?:in|from|matching)$/i.test(word));
  const word = words.slice(1, form).find(([text]) => text.toLowerCase() === name.toLowerCase()) ?? words[0];
  return word ? { ...place, start: place.start + word.index, end: place.start + word.index + word[0].length } : place;
}
