import { release } from "../../../catalog/release";
import type { ConfigRule } from "../subject";
import { atName, finalDefinitions, hasValue, knownBoolean } from "./settings";

const WRITE_LIST = /^ALLOW_WRITE(?:_(COLLECTOR|STARTD))?$/i;
const DAEMON_LIST = /^ALLOW_(?:DAEMON|ADVERTISE)/i;

export const writeIsNotDaemon: ConfigRule = {
  code: "write-is-not-daemon",
  severity: "warning",
  title: "ALLOW_WRITE where daemons need ALLOW_DAEMON",
  explanation:
    "Up to 8.8, whoever had `ALLOW_WRITE` could also act as a daemon. Since 9.0 that takes `ALLOW_DAEMON` or " +
    "`ALLOW_ADVERTISE_*`, and without them the collector turns other machines' ads away. `ALLOW_WRITE_COLLECTOR` " +
    "and `ALLOW_WRITE_STARTD` are usually left from that time. These are the checks of `condor_check_config`.",
  example: {
    wrong: { condor_config: "ALLOW_WRITE = *.example.org\n" },
    right: { condor_config: "ALLOW_WRITE = *.example.org\nALLOW_DAEMON = condor@pool.example.org\n" },
  },
  *check({ configuration }) {
    const legacy = configuration.latest("LEGACY_ALLOW_SEMANTICS");
    if (configuration.release < release(9, 0) || (legacy && knownBoolean(configuration, legacy) !== false)) return;
    const admitsDaemons = [...finalDefinitions(configuration, DAEMON_LIST)].some(([definition]) =>
      hasValue(configuration, definition),
    );
    for (const [definition, [, daemon]] of finalDefinitions(configuration, WRITE_LIST)) {
      if (definition.use || definition.status !== "active" || !hasValue(configuration, definition)) continue;
      // To the schedd it says who may submit, as it should.
      if (/^SCHEDD\./i.test(definition.name)) continue;
      const cause = `Since 9.0, ${definition.name} no longer admits daemons`;
      if (configuration.complete && !admitsDaemons) {
        yield atName(definition, { message: `${cause}, and nothing else does here. Set ALLOW_DAEMON too.` });
      } else if (daemon !== undefined && !configuration.latest(`ALLOW_DAEMON_${daemon}`)) {
        const message = `${cause}. If that is what it is for, rename it ALLOW_DAEMON_${daemon}.`;
        yield atName(definition, { message, atMost: "information" });
      }
    }
  },
};
