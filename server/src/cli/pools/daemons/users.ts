import { type Command, InvalidArgumentError } from "commander";
import { refuseUsersOfMeta } from "../../../pools/federation/acting";
import { listUsers, type User } from "../../../pools/users";
import { print, printJson, table } from "../../output";
import { change, type ChangeOptions, withChangeOptions } from "../change";
import { choosePool } from "../choose-pool";
import { interruptible } from "../interruptible";
import { type PoolOptions, withPoolOptions } from "../pool-options";
import { liveAccess } from "./live-access";

const HEADER = ["USER", "PRIORITY", "FACTOR", "CORES", "NEGOTIATOR"];

export function addUserCommands(program: Command): void {
  withPoolOptions(program.command("users"))
    .description("list a pool's users, with their priorities")
    .action((options: PoolOptions) =>
      interruptible(async (signal) => {
        refuseUsersOfMeta(choosePool(options));
        const users = await listUsers(liveAccess(options, "priorities"), signal);
        if (options.format === "json") printJson(users);
        else print([table(HEADER, users.map(toCells)), ...describeNegotiators(users)].join("\n"));
      }),
    );

  withChangeOptions(program.command("priority-factor"))
    .description("set users' priority factors")
    .argument("<factor>", "1 or more; twice the factor is half the share", parseFactor)
    .argument("<user...>", "a name as `poolkeeper users` lists it")
    .option("--negotiator <name>", "the negotiator, if the pool has more than one")
    .action((factor: number, users: string[], options: ChangeOptions & { negotiator?: string }) => {
      const intent = { action: "priorityFactor", options: { factor, negotiator: options.negotiator } } as const;
      return interruptible((signal) => change(intent, users, options, signal));
    });
}

function parseFactor(text: string): number {
  const factor = Number(text);
  if (!Number.isFinite(factor) || factor < 1) throw new InvalidArgumentError("Give a number, 1 or more.");
  return factor;
}

function describeNegotiators(users: readonly User[]): string[] {
  const lines = users.flatMap(({ negotiator, serves }) => (serves ? `${negotiator} serves ${serves}.` : []));
  return lines.length > 0 ? ["", ...new Set(lines)] : [];
}

function toCells({ name, priority, factor, coresInUse, negotiator }: User): string[] {
  return [name, priority.toFixed(2), String(factor), String(coresInUse), negotiator];
}
