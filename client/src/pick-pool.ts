import { window } from "vscode";
import { GetPools } from "../../server/src/lsp/protocol";
import { literal } from "./literal";
import type { Server } from "./server";

/** Asks only if there is a choice. Undefined if the user declines. */
export async function pickPool(
  server: Server,
  placeHolder: string,
  { live = false } = {},
): Promise<string | undefined> {
  const pools = (await server.request(GetPools, {})).filter(({ snapshot }) => !live || !snapshot);
  if (pools.length === 0) throw new Error(`There is no ${live ? "live " : ""}pool. Add one with Add Pool.`);
  const choices = pools.map(({ name, snapshot }) => ({
    name,
    label: literal(name),
    description: snapshot ? "snapshot" : "",
  }));
  return (choices.length === 1 ? choices[0] : await window.showQuickPick(choices, { placeHolder }))?.name;
}
