import { type Guest, openGuests } from "../../provision/slurm/guest";
import { chooseEntry, type EntryKind, type EntryOptions } from "../choose-entry";

export const GUESTS: EntryKind<Guest> = { list: "slurm", noun: "Slurm cluster", recipe: "slurm", open: openGuests };

export const chooseGuest = (options: EntryOptions): Guest => chooseEntry(GUESTS, options);
