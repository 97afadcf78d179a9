import facts from "./data/attributes.json";

export type AdKind = keyof typeof facts;

export function attributesOf(kind: AdKind): readonly string[] {
  return facts[kind];
}
