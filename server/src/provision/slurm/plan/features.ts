export type Features = readonly string[];

/** More ways than this to meet one constraint are not tried. */
const MOST_CHOICES = 16;

export const offers = (offered: Features, wanted: Features): boolean => wanted.every((name) => offered.includes(name));

/**
 * The sets of features that each meet a `--constraint`, or undefined if it counts nodes (`a*2`) or is not understood.
 * Slurm reads `&` and `|` from left to right. All of a job's pilots get the same set, which also meets `[a|b]`.
 */
export function featureChoices(constraint: string): Features[] | undefined {
  const tokens = constraint.match(/[\w.=:-]+|\S/g) ?? [];
  if (tokens.length === 0) return [[]];

  function operand(): Features[] | undefined {
    const token = tokens.shift() ?? "";
    if (token !== "(" && token !== "[") return /^\w/.test(token) ? [[token]] : undefined;
    const inside = expression();
    return tokens.shift() === (token === "(" ? ")" : "]") ? inside : undefined;
  }

  function expression(): Features[] | undefined {
    let left = operand();
    while (left && /^[&,|]$/.test(tokens[0] ?? "")) {
      const combine = tokens.shift() === "|" ? either : both;
      const right = operand();
      left = right && combine(left, right).slice(0, MOST_CHOICES ** 2);
    }
    return left;
  }

  const choices = expression();
  return tokens.length === 0 ? choices : undefined;
}

/** Those of the choices that need no other features than these. */
export const choicesWithin = (choices: readonly Features[], offered: Features): Features[] =>
  choices.filter((choice) => offers(offered, choice)).slice(0, MOST_CHOICES);

const either = (left: Features[], right: Features[]) => [...left, ...right];

const both = (left: Features[], right: Features[]) =>
  left.flatMap((one) => right.map((other) => [...new Set([...one, ...other])].sort()));
