import { ping, type Right } from "../../tools/condor-ping";
import { isListed, lackingRecords, noRecord, readSuperUsers } from "../jobs/super-users";
import type { Daemon } from "../model/daemon";
import type { Access } from "../pool";
import { type Check, failure, tokenCure } from "./check";

/** A pool may have thousands of daemons, and mostly gives them one policy. */
const SCHEDDS_ASKED = 3;

const NEEDED_FOR: Record<Right, string> = {
  READ: "to see its queue",
  WRITE: "to submit or change its jobs",
  ADMINISTRATOR: "to drain, stop, restart or reconfigure daemons, and to read their logs",
};

/** Asks a few schedds, and the master of one machine. Of a read-only pool, only READ is asked. */
export async function checkRights(
  access: Access,
  daemons: readonly Daemon[],
  readOnly: boolean,
  signal?: AbortSignal,
): Promise<Check[]> {
  const schedds = daemons.filter(({ type }) => type === "schedd").slice(0, SCHEDDS_ASKED);
  const masters = daemons.filter(({ type }) => type === "master");
  const servers = new Set(daemons.filter(({ type }) => type !== "master").map(({ host }) => host));
  const master = masters.find(({ host }) => !servers.has(host)) ?? masters[0];
  const asked = schedds.map((schedd) => checkDaemon(access, schedd, readOnly ? ["READ"] : ["READ", "WRITE"], signal));
  if (master && !readOnly) asked.push(checkDaemon(access, master, ["ADMINISTRATOR"], signal));
  return (await Promise.all(asked)).flat();
}

async function checkDaemon(
  access: Access,
  daemon: Daemon,
  rights: readonly Right[],
  signal?: AbortSignal,
): Promise<Check[]> {
  const who = `The ${daemon.type} ${daemon.name}`;
  const warning = { subject: "rights", result: "warning" } as const;
  let you = "you";
  try {
    for (const right of rights) {
      const { verdict, identity } = await access.runner.run(ping(access.collector, daemon, right), signal);
      you = identity ?? you;
      const need = `You need ${right} ${NEEDED_FOR[right]}.`;
      if (verdict === "unauthenticated") {
        const message = `${who} accepts no credential of yours. ${need}`;
        return [{ ...warning, cause: "missing-token", message, cure: tokenCure(access.ssh) }];
      }
      if (verdict === "denied") {
        const otherwise = right === "READ" ? "" : ' If you only want to look, set "readOnly" for the pool.';
        const cure = `Ask its administrator to add ${you} to ALLOW_${right} there, and check that your token is not limited to lesser rights.${otherwise}`;
        return [{ ...warning, cause: "missing-right", message: `${who} denies ${right} to ${you}. ${need}`, cure }];
      }
    }
  } catch (error) {
    return [{ ...failure("rights", error), ...warning }];
  }
  const granted: Check = {
    subject: "rights",
    result: "ok",
    message: `${who} grants ${rights.join(" and ")} to ${you}.`,
  };
  return [granted, ...(rights.includes("WRITE") ? await checkUserRecord(access, daemon.name, you, signal) : [])];
}

async function checkUserRecord(
  access: Access,
  schedd: string,
  identity: string,
  signal?: AbortSignal,
): Promise<Check[]> {
  const listed = await readSuperUsers(access, schedd, signal);
  if (!listed || !isListed(listed, identity)) return [];
  const lacking = await lackingRecords(access, schedd, [identity], signal);
  return lacking.map((user) => ({
    subject: "rights",
    result: "warning",
    cause: "no-user-record",
    ...noRecord(user, schedd),
  }));
}
