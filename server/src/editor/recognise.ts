import { looksLikeAds } from "../classad/recognise";
import { looksLikeConfig } from "../config/recognise";
import type { Language } from "../rules";
import { looksLikeSubmit } from "../submit/recognise";

/** A submit file has lines like a configuration's, and so has an ad, so the more particular are asked first. */
const JUDGES = [
  ["submit", looksLikeSubmit],
  ["classad", looksLikeAds],
  ["config", looksLikeConfig],
] as const;

/** By the file's name if that tells, and else by its content. Nothing, if it is not HTCondor's. */
export function languageOf(path: string, readText: () => string): Language | undefined {
  const judge = (text: () => string) => JUDGES.find(([, looksLike]) => looksLike(path, text))?.[0];
  return judge(() => "") ?? judge(readText);
}
