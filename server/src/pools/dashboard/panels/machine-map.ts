import { someOf } from "../../../text/wording";
import { describeMemory, figure } from "../../model/wording";
import type { MachineFigures } from "../figures";
import type { MachineState } from "../nodes";
import { machineLink } from "./links";
import { counted, type Link, ratio } from "./panel";

const LABELS: Record<MachineState, string> = {
  full: "Full",
  partial: "Partly used",
  idle: "Idle",
  unavailable: "Unavailable",
  draining: "Draining",
  failing: "Failing jobs",
  silent: "Silent",
};

export interface Cell {
  readonly name: string;
  readonly state: MachineState;
  /** Of its cores, in use. */
  readonly share: number;
  readonly detail: string;
  readonly link?: Link;
}

export interface LegendEntry {
  readonly state: MachineState;
  readonly label: string;
  readonly machines: string;
}

/** Only the states that some machine is in. */
export function legendOf(machines: readonly MachineFigures[]): LegendEntry[] {
  return Object.entries(LABELS).flatMap(([key, label]) => {
    const alike = machines.filter(({ state }) => state === key);
    return alike[0] ? { state: alike[0].state, label, machines: figure(alike.length) } : [];
  });
}

export function toCell(machine: MachineFigures): Cell {
  const { name, host, state, cpus, cpusInUse, freeMemoryMiB, gpus, freeGpus, users } = machine;
  const free = describeMemory(freeMemoryMiB) + (gpus > 0 ? ` and ${freeGpus} of ${counted(gpus, "GPU")}` : "");
  const names = users.map((user) => user.replace(/@.*/, ""));
  const detail = [
    `${LABELS[state]}: ${cpusInUse} of ${counted(cpus, "core")} in use`,
    `${free} free`,
    someOf(names, 3),
  ];
  return {
    name,
    state,
    share: ratio(cpusInUse, cpus),
    detail: detail.join("\n").trim(),
    link: machineLink(name, host),
  };
}
