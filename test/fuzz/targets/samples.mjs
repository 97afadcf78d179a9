import { readFileSync } from "node:fs";
import { RULES } from "../../../server/src/rules";

/** From the project's root, where both Vitest and `npm run fuzz` run. */
export const projectFile = (path) => readFileSync(path, "utf8");

export const examplesOf = (language) => RULES[language].flatMap(({ example }) => [example.wrong, example.right]);

/** Gives a few ads of the demonstration's snapshot, which real daemons wrote. */
export function recordedAds(name) {
  const ads = projectFile(`test/demo/snapshot/${name}.ads`).split(/(?<=\n\n)/);
  return (dice) => [dice.pick(ads), ...dice.upTo(1, () => dice.pick(ads))].join("");
}
