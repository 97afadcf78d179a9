import { findRoute } from "../routes";
import { type Checker, Obstacle, ok, scheddOf } from "./check";
import { checkCondorC } from "./condor-c";

/** A route makes a Condor-C job in its owner's name, so it needs all that such a link does. */
export const checkRoute: Checker = async function* (link, from, to) {
  const schedd = await scheddOf(from, link, "schedd");
  let { remoteSchedd } = link;
  try {
    const route = await findRoute(link, schedd, from, to);
    remoteSchedd = route.remoteSchedd;
    const which = route.requirements === undefined ? "every job" : `jobs with ${route.requirements}`;
    yield ok(`The job router runs, and its route ${route.name} sends ${which} to ${remoteSchedd}.`);
  } catch (error) {
    if (!(error instanceof Obstacle)) throw error;
    // The checks below say better why the other pool cannot be read.
    if (error.check.cause !== "pool-unreachable") yield error.check;
  }
  yield* checkCondorC({ ...link, remoteSchedd }, from, to);
};
