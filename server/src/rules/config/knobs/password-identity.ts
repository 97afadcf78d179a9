import { release } from "../../../catalog/release";
import type { ConfigRule } from "../subject";
import { aboutValue, knobValues } from "./values";

const RENAMED = release(23, 9, 6);

export const passwordIdentity: ConfigRule = {
  code: "password-identity",
  severity: "information",
  title: "An access list with the pool password's former identity",
  explanation:
    "Since 23.9.6 a daemon that authenticates with `PASSWORD` is `condor@password`, and no longer `condor_pool` at " +
    "your `UID_DOMAIN`. Keep the old name beside the new one for as long as older daemons are in the pool.",
  example: {
    wrong: "SEC_DAEMON_AUTHENTICATION_METHODS = PASSWORD\nALLOW_DAEMON = condor_pool@example.org\n",
    right: "SEC_DAEMON_AUTHENTICATION_METHODS = PASSWORD\nALLOW_DAEMON = condor@password\n",
  },
  *check(subject) {
    if (subject.configuration.release < RENAMED) return;
    const items = subject.shared(knobValues);
    const has = (names: RegExp, word: RegExp) =>
      items.filter(({ knob, value }) => names.test(knob.name) && word.test(value.text));
    if (has(/_AUTHENTICATION_METHODS$/, /^password$/i).length === 0) return;
    const lists = /^(?:ALLOW|DENY)_/;
    const updated = new Set(
      has(lists, /^condor@(?:password|\*)/i).map(({ definition }) => definition.name.toUpperCase()),
    );
    for (const item of has(lists, /^condor_pool@(?!\*(?:\/|$))/i)) {
      if (updated.has(item.definition.name.toUpperCase()) || item.definition.status === "skipped") continue;
      yield aboutValue(item, {
        message: "Since 23.9.6, daemons that use the pool password are condor@password. Add that name to the list.",
      });
    }
  },
};
