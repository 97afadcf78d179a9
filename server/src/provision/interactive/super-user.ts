/** It takes a queue super user to give one user's slot to another's job, and to submit a placeholder for another. */
import { isListed, lackingRecords, noRecord, readSuperUsers, trustsEveryone } from "../../pools/jobs/super-users";
import type { Access } from "../../pools/pool";
import type { Note } from "../duty";

export interface SuperUserProblem {
  readonly code: "not-super-user" | "no-user-record";
  /** Whole sentences, with the cure. */
  readonly message: string;
}

/**
 * Why the schedd would not let this user act on others' jobs. Undefined if it would, and where that cannot be told:
 * the schedd then has the last word. `user` may have a domain, as what `submitterAt` gives has.
 */
export async function superUserProblem(
  access: Access,
  schedd: string,
  user: string,
  signal?: AbortSignal,
): Promise<SuperUserProblem | undefined> {
  const listed = await readSuperUsers(access, schedd, signal);
  if (!listed) return undefined;
  // Only the schedd's host knows who is in a group.
  const mayBeListed = isListed(listed, user) || listed.some(isGroup);
  if (mayBeListed && (await lackingRecords(access, schedd, [user], signal)).length === 0) return undefined;
  if (await trustsEveryone(access, schedd, signal)) return undefined;
  if (isListed(listed, user)) return withoutRecord(user, schedd);
  if (mayBeListed) {
    const message = `${user} has no user record at the schedd ${schedd}, so no group makes it a queue super user. ${noRecord(user, schedd).cure}`;
    return { code: "no-user-record", message };
  }
  const cure = `Add it to QUEUE_SUPER_USERS there, and run condor_reconfig. It may then change anyone's jobs.`;
  return { code: "not-super-user", message: `${user} is not a queue super user of the schedd ${schedd}. ${cure}` };
}

/** The controller cannot know who will call for a shared placeholder, so it names each super user who would be denied. */
export async function notesOnCallers(access: Access, schedd: string, signal?: AbortSignal): Promise<Note[]> {
  const names = ((await readSuperUsers(access, schedd, signal)) ?? []).filter((name) => !isGroup(name));
  const lacking = await lackingRecords(access, schedd, names, signal);
  return lacking.map((user) => ({ level: "info", ...withoutRecord(user, schedd) }));
}

const isGroup = (name: string) => name.startsWith("%");

function withoutRecord(user: string, schedd: string): SuperUserProblem {
  const { message, cure } = noRecord(user, schedd);
  return { code: "no-user-record", message: `${message} ${cure}` };
}
