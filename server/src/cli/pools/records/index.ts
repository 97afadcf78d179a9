import type { Command } from "commander";
import { addHistoryCommand } from "./history";
import { addSnapshotCommand } from "./snapshot";

export function addRecordCommands(program: Command): void {
  addHistoryCommand(program);
  addSnapshotCommand(program);
}
