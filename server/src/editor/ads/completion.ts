import { type CompletionItem, CompletionItemKind } from "vscode-languageserver";
import { touches } from "../../text/span";
import { attributeItems, expressionItems } from "../completion/expressions";
import { distinct } from "../completion/names";
import { adAround, type AdFile, JOB, likelyScope, MACHINE } from "./ad-file";
import { cursorIn } from "./cursor";

const FIRST_WORD = /^(?:"[^"]*|\w*)$/;

/** What could be typed at `offset`. The editor narrows the list as the word grows. */
export function complete(file: AdFile, offset: number): CompletionItem[] {
  const ad = adAround(file, offset);
  const cursor = cursorIn(ad, file.source.text, offset);
  if (!cursor) return [];
  const scope = likelyScope(ad, file);
  const names = (ad?.attributes ?? []).filter(({ name }) => !touches(name, offset)).map(({ name }) => name.text);

  if (cursor.in === "name") {
    const taken = new Set(names.map((name) => name.toLowerCase()));
    const known = (scope ? [scope] : [JOB, MACHINE]).flatMap(({ my }) => attributeItems(my, file));
    const items = distinct(known).filter(({ label }) => !taken.has(label.toLowerCase()));
    const needsQuotes = ad?.form === "json" && !cursor.isQuoted;
    return needsQuotes ? items.map((item) => ({ ...item, insertText: `"${item.label}"` })) : items;
  }

  // An attribute can be set to the values that it can be compared with.
  const typed = FIRST_WORD.test(cursor.typed) ? `${cursor.attribute.name.text} == ${cursor.typed}` : cursor.typed;
  // With a job's scope, the names of both usual kinds are offered.
  const ads = scope ?? JOB;
  const own = names.map((name) => ({ name, kind: ads.my, summary: "This ad has it." }));
  const items = expressionItems(ads, typed, file, own);
  return cursor.takesExpression ? items : items.filter(({ kind }) => kind === CompletionItemKind.EnumMember);
}
