import { type DutyCommand, GetDutyCandidates } from "../../../server/src/lsp/protocol";
import { pick, queryingPools, type Wording } from "../pick";
import type { Server } from "../server";
import type { RowNode } from "../views/tree-item";

export interface Chosen {
  readonly pool: string;
  readonly duty: string;
}

/** A view's title passes whichever row has the focus, so a row counts only if it offers the command. */
export function dutyOf(row: RowNode | undefined, command: DutyCommand): Chosen | undefined {
  const { pool, duty, commands } = row ?? {};
  return pool !== undefined && duty !== undefined && commands?.includes(command) ? { pool, duty } : undefined;
}

/** Asks only if there is a choice. Undefined if the user declines, or no duty can take the command. */
export async function pickDuty(server: Server, command: DutyCommand, wording: Wording): Promise<Chosen | undefined> {
  const found = await queryingPools((token) => server.request(GetDutyCandidates, { command }, token));
  const [chosen] = found.candidates.length === 1 ? found.candidates : await pick(found, wording);
  return chosen && { pool: chosen.pool, duty: chosen.value };
}
