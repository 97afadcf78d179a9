import type { ConfigRule } from "../subject";
import { atName, finalDefinitions, hasValue, knownNumber, knownText, seeAlso } from "./settings";

const FIRST_UNPRIVILEGED = 1024;

export const portRange: ConfigRule = {
  code: "port-range",
  severity: "warning",
  title: "A port range that is reversed, or has only one end",
  explanation:
    "`LOWPORT` and `HIGHPORT` count only as a pair, the lower first; so do their `IN_` and `OUT_` forms. " +
    "Otherwise daemons use any port, which a firewall may then block. A range should also lie on one side of " +
    "1024, as only root can use the ports below.",
  example: { wrong: "LOWPORT = 9700\nHIGHPORT = 9600\n", right: "LOWPORT = 9600\nHIGHPORT = 9700\n" },
  *check({ configuration }) {
    for (const [definition, [knob, direction = "", end = ""]] of finalDefinitions(
      configuration,
      /^(IN_|OUT_)?(LOW|HIGH)PORT$/i,
    )) {
      if (!knownText(configuration, definition)) continue;
      const isLow = end.toUpperCase() === "LOW";
      const otherKnob = `${direction}${isLow ? "HIGH" : "LOW"}PORT`;
      const prefix = definition.name.slice(0, -knob.length);
      const other = configuration.latest(prefix + otherKnob) ?? configuration.latest(otherKnob);
      if (!other || !hasValue(configuration, other)) {
        const message = `${knob} counts only together with ${otherKnob}, which is not set. Set both.`;
        if (configuration.complete) yield atName(definition, { message });
        continue;
      }
      // A pair is reported once, at its lower end, unless only the upper is for one daemon.
      if (!isLow && (prefix === "" || other.name.includes("."))) continue;
      const [low, high] = (isLow ? [definition, other] : [other, definition]).map((each) =>
        knownNumber(configuration, each),
      );
      const message = low === undefined || high === undefined ? undefined : faultOf(low, high);
      if (message) yield atName(definition, { message, related: [seeAlso(other, "The other end")] });
    }
  },
};

function faultOf(low: number, high: number): string | undefined {
  if (low > high) return `The range from ${low} to ${high} is reversed, so daemons use any port. Swap its ends.`;
  if (low < FIRST_UNPRIVILEGED && high >= FIRST_UNPRIVILEGED)
    return `Only root can use part of the range from ${low} to ${high}. Keep it on one side of ${FIRST_UNPRIVILEGED}.`;
  return undefined;
}
