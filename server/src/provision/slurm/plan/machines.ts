/** The shapes that depend on what machines the pool has. */
import type { Demand } from "../../../tools/slurm/records";
import type { Capacity, Size } from "../model";
import { usageOf } from "./caps";
import { partOf, type Shape } from "./shapes";
import { fits } from "./size";

/** Grows each part to the smallest machine that holds it, or as far towards that as `mostCores` in all allow. */
export function wholeMachines(shape: Shape, demand: Demand, slots: readonly Capacity[], mostCores: number): Shape {
  const spare = Math.max(0, Math.floor((mostCores - usageOf(shape).cores) / shape.length));
  return shape.map((part) => {
    const machine = smallestHolding(part, slots);
    if (!machine) return part;
    const cores = Math.min(machine.cores, part.cores + spare);
    const memoryMiB = Math.max(part.memoryMiB, Math.floor((machine.memoryMiB * cores) / machine.cores));
    // Slurm starts an exclusive job only on a node with the job's memory for every one of its CPUs.
    const fed = demand.memory.per === "cpu" ? Math.floor(memoryMiB / demand.memory.MiB) : cores;
    return { cores: Math.min(cores, fed), memoryMiB, gpus: part.gpus };
  });
}

/** The least cores and the least memory among them, so that any one that comes free will do. */
function smallestHolding(part: Size, slots: readonly Capacity[]): Size | undefined {
  const holding = slots.filter(({ total }) => fits(part, total));
  // A static slot is seldom a whole machine.
  const machines = holding.filter(({ partitionable }) => partitionable);
  const totals = (machines.length > 0 ? machines : holding).map(({ total }) => total);
  if (totals.length === 0) return undefined;
  const least = (what: keyof Size) => Math.min(...totals.map((total) => total[what]));
  return { cores: least("cores"), memoryMiB: least("memoryMiB"), gpus: least("gpus") };
}

/** Spreads the tasks over the largest machines, as evenly as those allow. Undefined if they hold too few. */
export function unevenShape(nodes: number, demand: Demand, slots: readonly Capacity[]): Shape | undefined {
  const limits = slots.map(({ total }) => mostTasks(total, nodes, demand)).filter((tasks) => tasks > 0);
  limits.sort((a, b) => b - a);
  // With fewer machines than nodes, the largest run several pilots.
  while (limits.length < nodes) {
    const largest = limits.shift() ?? 0;
    if (largest < 2) return undefined;
    limits.push(Math.ceil(largest / 2), Math.floor(largest / 2));
    limits.sort((a, b) => b - a);
  }
  // The smallest is filled first, and what it cannot take falls to the others.
  const shape: Size[] = [];
  let left = demand.tasks;
  for (let index = nodes - 1; index >= 0; index--) {
    const tasks = Math.min(limits[index] ?? 0, Math.floor(left / (index + 1)));
    shape.unshift(partOf(demand, tasks, nodes, index));
    left -= tasks;
  }
  return left === 0 ? shape : undefined;
}

function mostTasks(total: Size, nodes: number, demand: Demand): number {
  let tasks = Math.floor(total.cores / demand.cpusPerTask);
  while (tasks > 0 && !fits(partOf(demand, tasks, nodes, 0), total)) tasks--;
  return tasks;
}
