import type { Note } from "../../duty";
import type { Ledger } from "./ledger";

/** On the requests that get no more guests, though they may be owed some. */
export function notesOnRequests({ unreadable, unrecorded }: Ledger): Note[] {
  return [...unreadable.map(onUnreadable), ...unrecorded.map(onUnrecorded)];
}

function onUnreadable({ id, record, newer }: Ledger["unreadable"][number]): Note {
  const cause = newer
    ? "was made by a later Poolkeeper. Upgrade this copy"
    : `was damaged by an edit. End it with "poolkeeper vm cancel ${id}"`;
  const message = `No guest is submitted for request ${id}: its record, job ${record}, ${cause}.`;
  return { level: "warning", code: "unreadable-request", message };
}

function onUnrecorded(id: string): Note {
  const message =
    `Request ${id} has VM jobs and no record, so no more follow: its command was cut short, or the record was removed. ` +
    `Ask for the rest with "poolkeeper vm submit", or end it with "poolkeeper vm cancel ${id}".`;
  return { level: "warning", code: "unrecorded-request", message };
}
