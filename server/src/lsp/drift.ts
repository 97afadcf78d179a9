import { madeUpAt, pathOf } from "../editor";
import { findDrift } from "../pools/drift/compare";
import { sidesOf } from "../pools/drift/diff";
import { UserError } from "../text/errors";
import type { Editing } from "./editing";
import { GetRunning } from "./pools/own-requests";
import { GetDrift } from "./protocol";
import { passedOn } from "./refusal";

export function serveDriftRequests({ connection, workspace, pools }: Editing): void {
  connection.onRequest(GetDrift, async ({ uri, pool, target }, token) => {
    const running = await pools.request(GetRunning, { pool, target }, token);
    const shown = madeUpAt(uri);
    const { tree, surroundings, reading } = workspace.configurationAround(
      shown?.kind === "effective" ? shown.file : pathOf(uri),
    );
    try {
      if (reading.files.length === 0)
        throw new UserError("That file cannot be read. Open a file of the configuration.");
      return sidesOf(findDrift({ tree, files: surroundings.files, host: surroundings.host }, running));
    } catch (error) {
      throw passedOn(error);
    }
  });
}
