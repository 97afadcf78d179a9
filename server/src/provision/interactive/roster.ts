/**
 * For whom the account has lately submitted placeholders. Anyone can tag a job, so a user whom the settings no longer
 * list could not be told from an impostor but for this record, which the account owns.
 */
import * as z from "zod";
import { fromString, toLiteral } from "../encoding";
import { ownJobs, type Queue } from "../own-jobs";
import { recordTag, recordText, standingRecords } from "../record-job";
import type { OwnSubmission } from "../submit-own";

const USERS = "PoolkeeperUsers";
/** A record is renewed after one day and kept for two, so it outlasts every placeholder that was made under it. */
const DAY_SECONDS = 24 * 60 * 60;

export interface Roster {
  readonly users: readonly string[];
  /** Those whose record is not yet due to be renewed. */
  readonly fresh: readonly string[];
}

const tagOf = ({ tag }: Queue) => recordTag("roster", tag);

export async function readRoster(queue: Queue, signal?: AbortSignal): Promise<Roster> {
  const { ours } = await ownJobs({ ...queue, tag: tagOf(queue) }, [USERS, "QDate", "ServerTime"], signal);
  const records = standingRecords(ours).map((ad) => ({
    users: fromString(ad.string(USERS), z.array(z.string())) ?? [],
    age: (ad.number("ServerTime") ?? 0) - (ad.number("QDate") ?? 0),
  }));
  return {
    users: records.flatMap(({ users }) => users),
    fresh: records.flatMap(({ users, age }) => (age < DAY_SECONDS ? users : [])),
  };
}

export function rosterSubmission(queue: Queue, users: readonly string[]): OwnSubmission {
  return {
    target: "1 record of users",
    text: recordText(tagOf(queue), `time() < QDate + ${2 * DAY_SECONDS}`, { [USERS]: toLiteral(users) }),
    consequences: ["It is a job that never runs, and names those who get placeholders of their own."],
  };
}
