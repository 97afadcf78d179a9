import type { Command } from "commander";
import { refuseUsersOfMeta } from "../../../pools/federation/acting";
import { listUsers, type User } from "../../../pools/users";
import { print, printJson, table } from "../../output";
import { choosePool } from "../choose-pool";
import { interruptible } from "../interruptible";
import { type PoolOptions, withPoolOptions } from "../pool-options";
import { liveAccess } from "./live-access";

const HEADER = ["USER", "PRIORITY", "FACTOR", "CORES", "NEGOTIATOR"];

export function addUsersCommand(program: Command): void {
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
}

function describeNegotiators(users: readonly User[]): string[] {
  const lines = users.flatMap(({ negotiator, serves }) => (serves ? `${negotiator} serves ${serves}.` : []));
  return lines.length > 0 ? ["", ...new Set(lines)] : [];
}

function toCells({ name, priority, factor, coresInUse, negotiator }: User): string[] {
  return [name, priority.toFixed(2), String(factor), String(coresInUse), negotiator];
}
