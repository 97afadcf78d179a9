/** Who may act on other users' jobs. A schedd keeps that in the user's record, which it makes at their first submission. */
import type { ToolCall } from "../../tools/call";
import { allUsersTrusted, recordedUsers, superUsers } from "../../tools/queue-users";
import { ToolError } from "../../tools/tool-error";
import type { Access } from "../pool";

/** The daemons' own accounts need no record. */
const DAEMONS = /^(condor|root)(@|$)/;

/** Names with or without a domain, and Unix groups as `%name`. Undefined if the schedd does not tell. */
export function readSuperUsers(access: Access, schedd: string, signal?: AbortSignal): Promise<string[] | undefined> {
  return ask(access, superUsers(access.collector, schedd), signal);
}

export async function trustsEveryone(access: Access, schedd: string, signal?: AbortSignal): Promise<boolean> {
  const [value = ""] = (await ask(access, allUsersTrusted(access.collector, schedd), signal)) ?? [];
  return /^(t|true|1)$/i.test(value);
}

/** Either side may leave out the domain. */
export function isListed(names: readonly string[], user: string): boolean {
  return names.some((name) => name === user || user.startsWith(`${name}@`) || name.startsWith(`${user}@`));
}

/** Those of the users who need a record and have none. Older schedds keep no records, and need none. */
export async function lackingRecords(access: Access, schedd: string, users: readonly string[], signal?: AbortSignal) {
  const people = users.filter((user) => !DAEMONS.test(user));
  const recorded = people.length > 0 ? await ask(access, recordedUsers(access.collector, schedd), signal) : undefined;
  return recorded ? people.filter((user) => !isListed(recorded, user)) : [];
}

export function noRecord(user: string, schedd: string) {
  return {
    message: `${user} is a queue super-user of the schedd ${schedd}, but has no user record there. Without one, it may be denied every action on others' jobs.`,
    cure: `Submit one job there as ${user}; a held one will do, and can be removed. condor_qusers -add does not help.`,
  };
}

async function ask({ runner }: Access, call: ToolCall<string[]>, signal?: AbortSignal) {
  try {
    return await runner.run(call, signal);
  } catch (error) {
    if (error instanceof ToolError && error.kind !== "cancelled") return undefined;
    throw error;
  }
}
