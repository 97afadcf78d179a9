import type { ClassAd } from "../../classad/ad";
import { sameCollector, spellingsOf } from "../federation/addresses";
import { SCHEDD_TYPE } from "../sources/ad-types";

export const ROUTER_TYPE = "Job_Router";
export const LISTED_ATTRIBUTES = [
  ...["MyType", "Name", "Machine", "MyAddress", "MyCurrentTime", "DaemonStartTime"],
  ...["CollectorHost", "COLLECTOR_HOST_STRING", "SlotType", "GlobalJobId"],
];

/** What one collector holds: its own pool's ads, and those that links have brought. */
export class Listing {
  readonly collector: ClassAd | undefined;
  /** What the collector calls itself. */
  readonly ownAddress: string | undefined;
  private readonly spellings: string;

  /** `asked` is the collector as the settings give it, and `aliases` a list of its other names. */
  constructor(
    readonly ads: readonly ClassAd[],
    asked: string | undefined,
    aliases?: string,
  ) {
    const collectors = this.ofType("Collector");
    const namesOf = (ad: ClassAd) => spellingsOf(ad.string("Machine"), ad.string("MyAddress"));
    this.collector = collectors.find((ad) => sameCollector(asked, namesOf(ad).join())) ?? collectors[0];
    const own = this.collector ? namesOf(this.collector) : [];
    this.ownAddress = own.at(-1);
    this.spellings = [asked, ...own, aliases].filter(Boolean).join();
  }

  ofType(type: string): ClassAd[] {
    return this.ads.filter((ad) => ad.string("MyType") === type);
  }

  get slots(): ClassAd[] {
    return this.ofType("Machine").filter((ad) => this.owns(ad));
  }

  get schedds(): ClassAd[] {
    return this.ofType(SCHEDD_TYPE).filter((ad) => this.owns(ad));
  }

  /** Whether a list of collectors, as in FLOCK_TO, has this one. */
  isNamedIn(list: string | undefined): boolean {
    return sameCollector(list, this.spellings);
  }

  /** Whether a slot or schedd, from any collector, is configured with this one. */
  owns(ad: ClassAd): boolean {
    return this.isNamedIn(homeOf(ad));
  }
}

const homeOf = (ad: ClassAd) => ad.string("COLLECTOR_HOST_STRING") ?? ad.string("CollectorHost");

export const itemsOf = (list = "") => list.split(/[\s,]+/).filter((item) => item !== "");

export const nameOf = (ad: ClassAd) => ad.string("Name") ?? "";

export const isSameName = (a: string | undefined, b: string | undefined) => a?.toLowerCase() === b?.toLowerCase();
