import type { SeenAttribute } from "../../catalog/pool-names";
import type { Expr } from "../../classad/ast";
import { printScalar } from "../../classad/printer";
import { isHarmless, isSecretName, redact } from "../snapshot/secrets";

type Plain = string | number | bigint | boolean;

const MOST_SHOWN = 20;
/** With more, the values tell single ads apart, and no policy would list them. */
const MOST_DISTINCT = 200;
const LONGEST_VALUE = 100;

/** Identifiers, addresses, moments, and what one job runs, reads and writes. */
const PER_AD = [
  /[a-z](?:Ids?|IDs?|Uuid|UUID|Pid)$|_(?:ID|id)$/,
  /^(?:Name|Cmd|In|Out|Err|Iwd|UserLog|NotifyUser|QDate|JobPid|(?:Cluster|Proc|Job|GlobalJob)Id)$/i,
  /Addr(?:ess)?(?:V\d)?$|^x509|^Transfer(?:In|Out)put|(?:Hold|Remove|Release|Vacate)Reason$|Date$|^Entered|^Last[A-Z]|CurrentTime$/,
];
/** What would not stay text if completion put it into a file, or onto a terminal. */
const UNSAFE = /[\p{Cc}\p{Cf}\p{Surrogate}"\\$]/u;

/** Counts one attribute's values over many ads. */
export class Tally {
  ads = 0;
  private readonly perAd: boolean;
  private readonly counts = new Map<Plain, number>();
  private least = Infinity;
  private greatest = -Infinity;

  constructor(readonly name: string) {
    this.perAd = PER_AD.some((pattern) => pattern.test(name));
  }

  add(expr: Expr): void {
    this.ads++;
    if (this.perAd || expr.kind !== "literal") return;
    const { value } = expr;
    if (typeof value === "bigint" || typeof value === "number") {
      this.least = Math.min(this.least, Number(value));
      this.greatest = Math.max(this.greatest, Number(value));
    } else if (typeof value !== "string" && typeof value !== "boolean") {
      return;
    }
    if (this.counts.size <= MOST_DISTINCT) this.counts.set(value, (this.counts.get(value) ?? 0) + 1);
  }

  result(): SeenAttribute {
    const { name, ads, counts, least, greatest } = this;
    const secret = isSecretName(name);
    const eachItsOwn = counts.size > MOST_DISTINCT || (counts.size > MOST_SHOWN && counts.size === ads);
    const values = (eachItsOwn ? [] : [...counts])
      .filter(([value]) => typeof value !== "string" || mayShow(value))
      .map(([value, times]) => ({ text: printScalar(value, "old"), ads: times }))
      .filter(({ text }) => !secret || isHarmless(name, text))
      .sort((a, b) => b.ads - a.ads || a.text.localeCompare(b.text, "en", { numeric: true }))
      .slice(0, MOST_SHOWN);
    const ranged = !secret && counts.size > MOST_SHOWN && Number.isFinite(greatest - least);
    return { name, ads, values, ...(ranged && { range: [least, greatest] }) };
  }
}

function mayShow(text: string): boolean {
  return text.length <= LONGEST_VALUE && !UNSAFE.test(text) && redact(text) === text;
}
