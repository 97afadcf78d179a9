import { type Fleet, openFleets } from "../../provision/vm/fleet";
import { chooseEntry, type EntryKind, type EntryOptions } from "../choose-entry";

export const FLEETS: EntryKind<Fleet> = { list: "vms", noun: "fleet", recipe: "vm-pool", open: openFleets };

export const chooseFleet = (options: EntryOptions): Fleet => chooseEntry(FLEETS, options);
