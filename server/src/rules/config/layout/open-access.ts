import type { Configuration } from "../../../config/configuration";
import type { ConfigRule } from "../subject";
import { atText, finalDefinitions, hasValue, itemsOf, knownText } from "./settings";

const POWERS: Readonly<Record<string, string>> = {
  ADMINISTRATOR: "shut down daemons, drain machines and change priorities",
  CONFIG: "change the configuration, where remote changes are enabled",
  DAEMON: "act as one of the pool's daemons",
  NEGOTIATOR: "act as the negotiator and hand out machines",
  ADVERTISE_STARTD: "add a machine to the pool and receive users' jobs",
  ADVERTISE_SCHEDD: "add an access point to the pool and run jobs",
  ADVERTISE_MASTER: "advertise a master in the pool",
};
const ACCESS_LIST = new RegExp(`^ALLOW_(${Object.keys(POWERS).join("|")})(_\\w+)?$`, "i");
/** Pools whose machines come and go open these on purpose, and rely on authentication. */
const OPENED_ON_PURPOSE = /^(?:NEGOTIATOR|ADVERTISE)/;
/** Any user, from any host. */
const EVERYONE = /^(?:(?:\*|\*@\*)\/)?(?:\*|0\.0\.0\.0\/0|::\/0|\*\.\*(?:\.\*){0,2})$|^\*@\*$/;

export const openAccess: ConfigRule = {
  code: "open-access",
  severity: "warning",
  title: "Anyone may administer the pool, or act as one of its daemons",
  explanation:
    "`*` matches every user on every host. Without required authentication that is anyone who can reach the " +
    "port; with it, every user who can submit a job. Name the identities instead. It is only information " +
    "where a `DENY_` list narrows it, or where authentication may be required and the list is for negotiating or " +
    "advertising.",
  example: { wrong: "ALLOW_DAEMON = *\n", right: "ALLOW_DAEMON = condor@pool.example.org\n" },
  *check({ configuration }) {
    for (const [definition, [, written = "", daemon = ""]] of finalDefinitions(configuration, ACCESS_LIST)) {
      const level = written.toUpperCase();
      const authenticated = requiresAuthentication(configuration, level);
      const narrowed = [daemon, ""].some((end) => hasValue(configuration, configuration.latest(`DENY_${level}${end}`)));
      const who =
        authenticated === undefined ? "anyone" : `anyone who can ${authenticated ? "authenticate" : "connect"}`;
      const deliberate = authenticated !== false && OPENED_ON_PURPOSE.test(level);
      for (const item of itemsOf(configuration.valueOf(definition))) {
        if (!EVERYONE.test(item.text)) continue;
        yield atText(item, {
          message: `${item.text} lets ${who} ${POWERS[level] ?? ""}. Name the identities, such as condor@$(TRUST_DOMAIN).`,
          atMost: narrowed || deliberate ? "information" : undefined,
        });
      }
    }
  },
};

/** Nothing, if a file that we cannot see may decide it. `CLAIMTOBE` and `ANONYMOUS` let anyone through. */
function requiresAuthentication(configuration: Configuration, level: string): boolean | undefined {
  const levels = [level, ...(level.startsWith("ADVERTISE") ? ["DAEMON"] : []), "DEFAULT"];
  const setting = (feature: string) =>
    levels.map((each) => configuration.latest(`SEC_${each}_${feature}`)).find(Boolean);
  if (/CLAIMTOBE|ANONYMOUS/i.test(knownText(configuration, setting("AUTHENTICATION_METHODS")) ?? "")) return false;
  const policy = setting("AUTHENTICATION");
  if (!policy) return configuration.complete ? false : undefined;
  const text = knownText(configuration, policy);
  return text === undefined ? undefined : text.toUpperCase() === "REQUIRED";
}
