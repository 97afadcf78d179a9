import { findReferences } from "../../macro/references";
import { isHarmless, isSecretName, redact } from "../snapshot/secrets";

const HIDDEN = "<hidden>";

/** One knob's texts on both sides. */
export interface Texts {
  readonly name: string;
  /** Neither side sets it, and HTCondor's defaults are public. */
  readonly isDefault: boolean;
  readonly raws: readonly string[];
  readonly values: readonly string[];
}

/** `SEC_PASSWORD_FILE` says where a secret is, and is none. */
const PLACE_OF_ONE = /_(?:FILE|DIR|DIRECTORY)(?:_|$)/i;
/** `ANNEX_TOKEN_DOMAIN` is about secrets. Taken for one, it would hide every value with the host's name in it. */
const ABOUT_ONE = /_(?:DOMAIN|HOST|URL|NAMES?|ISSUERS?|ISSUER_KEY|SIGNING_KEYS|VERSION|REFRESH|INTERVAL|TIMEOUT)$/i;
const ALSO_SECRET = /(?:^|_)(?:KEY|PASS|PWD?)$/i;
/** `--password=x` among a value's words. A comparison, such as `Token =?= x`, is left alone. */
const ASSIGNED =
  /((?:passw|passphrase|secret|token|api[_-]?key)\w{0,40}\s{0,9}[=:](?![=?!])\s{0,9})(?:"[^"]*"|'[^']*'|\S+)/gi;
/** A shorter one would be found by chance in other values. */
const SHORTEST_SOUGHT = 6;

/** Decides what may be shown of a configuration's values. */
export class Secrets {
  private readonly hidden: Set<string>;
  private readonly values: readonly string[];

  constructor(knobs: readonly Texts[]) {
    const secret = knobs.filter(isSecret);
    this.hidden = new Set(secret.map(({ name }) => name.toUpperCase()));
    this.values = secret.flatMap(({ values }) => values).filter((value) => value.length >= SHORTEST_SOUGHT);

    const users = new Map<string, string[]>();
    for (const { name, raws } of knobs) {
      for (const reference of raws.flatMap(findReferences)) {
        const used = reference.name.toUpperCase();
        users.set(used, [...(users.get(used) ?? []), name.toUpperCase()]);
      }
    }
    // What is made from a secret is one too. A set's loop also visits what is added to it.
    for (const name of this.hidden) for (const user of users.get(name) ?? []) this.hidden.add(user);
  }

  show(name: string, value: string): string {
    const isHidden = this.hidden.has(name.toUpperCase()) || this.values.some((secret) => value.includes(secret));
    return isHidden ? HIDDEN : withoutCredentials(value);
  }
}

export function withoutCredentials(text: string): string {
  return redact(text).replace(ASSIGNED, `$1${HIDDEN}`);
}

function isSecret({ name, isDefault, values }: Texts): boolean {
  if (isDefault || ABOUT_ONE.test(name)) return false;
  if (!isSecretName(name) && !ALSO_SECRET.test(name)) return false;
  const isPlace = (value: string) => PLACE_OF_ONE.test(name) && value.startsWith("/");
  return values.some((value) => value !== "" && !isPlace(value) && !isHarmless(name, value.toLowerCase()));
}
