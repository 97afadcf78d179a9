import { UserError } from "../../../text/errors";
import { quoteWord } from "../../../tools/shell";
import type { Seed } from "../model";
import { GUEST_ETC, GUEST_VAR, guestConfig } from "./config";
import { isoVolume } from "./iso";
import supervisor from "./supervise.sh";
import script from "./user-data.sh";

/** A guest that has not joined stays on this much longer, so that a round of the controller finds it so. */
const GRACE_SECONDS = 120;
/** Leaves room for the boot's suffix in the 63 characters of a host name. */
const LONGEST_PREFIX = 54;

/** A NoCloud disk, as cloud-init reads it. It holds the token. */
export function seedDisk(seed: Seed): Uint8Array {
  const name = JSON.stringify(hostPrefix(seed.name));
  return isoVolume("CIDATA", {
    "meta-data": `instance-id: ${name}\nlocal-hostname: ${name}\n`,
    "user-data": userData(seed),
  });
}

/** One shell script with all the guest's logic, so that an image need not change when that does. */
export function userData(seed: Seed): string {
  for (const text of [seed.name, seed.fleet, seed.collector]) {
    if (/[\p{Cc}$\\]/u.test(text)) {
      throw new UserError(
        `${JSON.stringify(text)} cannot go into a guest's configuration. Use no $, \\ or line break.`,
      );
    }
  }
  const variables = {
    host_prefix: hostPrefix(seed.name),
    etc: GUEST_ETC,
    var: GUEST_VAR,
    patience: String(Math.ceil(seed.joinSeconds) + GRACE_SECONDS),
    token: seed.token,
    config: guestConfig(seed),
    supervisor,
  };
  const assignments = Object.entries(variables).map(([name, value]) => `${name}=${quoteWord(value)}`);
  return ["#!/bin/sh", ...assignments, script].join("\n");
}

function hostPrefix(name: string): string {
  return name.replace(/[^A-Za-z\d]/g, "-").slice(0, LONGEST_PREFIX);
}
