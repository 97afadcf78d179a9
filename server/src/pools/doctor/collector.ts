import { count } from "../../text/wording";
import type { Daemon } from "../model/daemon";
import type { Access } from "../pool";
import { type Check, failure, tokenCure } from "./check";

export function collectorAnswered({ collector }: Access, daemons: readonly Daemon[]): Check {
  const who = describe(collector);
  const schedds = daemons.filter(({ type }) => type === "schedd").length;
  const masters = daemons.filter(({ type }) => type === "master").length;
  if (schedds + masters > 0) {
    const message = `${who} answers, and lists ${count(masters, "host")} and ${count(schedds, "schedd")}.`;
    return { subject: "collector", result: "ok", message };
  }
  return {
    subject: "collector",
    result: "warning",
    cause: "empty-pool",
    message: `${who} answers, but lists no host and no schedd.`,
    cure: "If it has just started, wait some minutes. Otherwise check that it is the pool's main collector.",
  };
}

/** Given condor_status's error. The other tools word a missing token, a wrong name and a dead collector alike. */
export function collectorFailed({ collector, ssh }: Access, error: unknown): Check {
  const check = failure("collector", error);
  const who = describe(collector);
  const setting = collector === undefined ? "COLLECTOR_HOST in HTCondor's configuration" : `the pool's "collector"`;
  switch (check.cause) {
    case "wrong-name":
      return {
        ...check,
        message: `${who} has a host name that does not resolve${ssh === undefined ? "" : ` on ${ssh}`}.`,
        cure: `Correct ${setting}. If it is spelt right, check DNS, and whether you need a VPN.`,
      };
    case "dead-daemon":
      return {
        ...check,
        cause: "dead-collector",
        message: `${who} does not answer.`,
        cure:
          "On the central manager, check that condor_collector runs and is not stopped, and read its CollectorLog. " +
          `If it is well, check the port in ${setting} (9618 by default), and the firewalls on the way.`,
        detail: check.detail ?? check.message,
      };
    case "missing-token":
      return { ...check, message: `${who} is up, but accepts no credential of yours.`, cure: tokenCure(ssh) };
    case "missing-right":
      return {
        ...check,
        message: `${who} is up, but denies you READ.`,
        cure: "Ask the pool's administrator to add you to ALLOW_READ on the central manager.",
      };
    default:
      return check;
  }
}

const describe = (collector: string | undefined) =>
  collector === undefined ? "The collector" : `The collector ${collector}`;
