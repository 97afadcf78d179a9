import type { PilotPlan, World } from "../model";
import { Drafts } from "./drafts";
import { notesOn } from "./notes";
import { Placer } from "./placer";
import { needRoom, retirements, withdrawals } from "./release";
import { Rooms } from "./rooms";
import { serve } from "./serve";
import { Slots } from "./slots";
import { setbacks } from "./tries";
import { lostPilots, staleNodes } from "./upkeep";
import { sortOutWaiting } from "./waiting";

/** Decides from what both systems say now, and from nothing else. docs/slurm-plan.md has the rules. */
export function planPilots(world: World): PilotPlan {
  const { wants, verdicts: dismissed } = sortOutWaiting(world);
  const lost = lostPilots(world);
  const slots = new Slots(world.capacity);
  const rooms = new Rooms(world, lost, slots, wants);
  const drafts = new Drafts(world, slots);
  const served = serve(world, wants, setbacks(world, wants, lost), new Placer(world, slots, rooms, drafts));
  const verdicts = [...served, ...dismissed];
  return {
    launches: drafts.launches(),
    retirements: retirements(world, rooms.all, lost),
    withdrawals: withdrawals(rooms.all, lost),
    stale: staleNodes(world),
    needRoom: needRoom(world, rooms.all),
    verdicts,
    notes: notesOn(world, wants, verdicts),
  };
}
