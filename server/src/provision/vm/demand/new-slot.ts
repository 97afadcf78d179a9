import type { ClassAd } from "../../../classad/ad";
import { parseExpression } from "../../../classad/parser";
import { quoteString } from "../../../classad/printer";
import type { FleetSettings } from "../../../pools/settings/vm";
import { guestSlot } from "../guest/slot";
import type { Image } from "../model";

/** What waiting jobs are matched against. A live guest's ad would not do: its host's administrator can write it. */
export function newSlot(settings: FleetSettings, image?: Image): ClassAd {
  const declared = Object.entries(settings.advertises ?? {}).map(([name, value]) => {
    const literal = typeof value === "string" ? quoteString(value) : String(value);
    return [name, parseExpression(literal).expr] as const;
  });
  return guestSlot(settings, settings.name, image).with(declared);
}
