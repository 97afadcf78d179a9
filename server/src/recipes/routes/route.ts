import { type LinkSettings, routeName, WANT_POOL } from "../../pools/settings/links";
import { configString, configText } from "../quote";

/** A pool that takes jobs by Condor-C. */
export interface Destination {
  readonly name: string;
  readonly manager: string;
  readonly accessPoint: string;
}

export interface Route {
  /** Of its link in the settings. */
  readonly name: string;
  readonly to: Destination;
  /** Which jobs it takes, beside those that name its pool. */
  readonly jobs?: string;
  /** How long those first wait for a slot at home. Without it they never run there. */
  readonly waitMinutes?: number;
  readonly maxJobs: number;
  readonly maxIdleJobs: number;
}

export const gridResource = ({ accessPoint, manager }: Destination) => `condor ${accessPoint} ${manager}`;

export function routeLink({ name, to }: Route, leaving: Pick<LinkSettings, "from" | "schedd">): LinkSettings {
  return { name, kind: "route", ...leaving, to: to.name, remoteSchedd: to.accessPoint };
}

/** Another pool shares no file system with this one. */
const CAN_LEAVE = 'JobUniverse == 5 && ShouldTransferFiles =!= "NO"';

/** For the access point that the jobs leave. */
export function routerConfig(routes: readonly Route[]): string {
  const heading = `# The job router copies a waiting job to another pool, by Condor-C. The copy's results become the job's.
DAEMON_LIST = $(DAEMON_LIST) JOB_ROUTER`;
  return [heading, ...routes.flatMap((route) => [routeConfig(route), keepOffConfig(route)])].join("\n\n");
}

function routeConfig(route: Route): string {
  const { to, jobs, waitMinutes, maxJobs, maxIdleJobs } = route;
  const name = routeName(route.name);
  const waited =
    waitMinutes === undefined ? "" : ` && time() - EnteredCurrentStatus >= ${Math.round(waitMinutes * 60)}`;
  return `JOB_ROUTER_ROUTE_NAMES = $(JOB_ROUTER_ROUTE_NAMES) ${name}
JOB_ROUTER_ROUTE_${name} @=end
  REQUIREMENTS ${takes(to, jobs, waited)}
  UNIVERSE grid
  MaxJobs = ${maxJobs}
  MaxIdleJobs = ${maxIdleJobs}
  SET GridResource "${gridResource(to)}"
  SET remote_JobUniverse 5
  SET remote_ShouldTransferFiles "YES"
@end`;
}

/** The router looks only now and then, so without this the negotiator would often start the job at home first. */
function keepOffConfig({ name: link, to, jobs, waitMinutes }: Route): string {
  const name = routeName(link);
  return `# A job that is meant for ${to.name} matches no slot. Only its copy does.
JOB_TRANSFORM_NAMES = $(JOB_TRANSFORM_NAMES) ${name}
JOB_TRANSFORM_${name} @=end
  REQUIREMENTS ${takes(to, waitMinutes === undefined ? jobs : undefined)}
  SET Requirements ($(MY.Requirements)) && MY.RoutedFromJobId =!= undefined
@end`;
}

function takes(to: Destination, jobs: string | undefined, condition = ""): string {
  const named = `${WANT_POOL} =?= ${configString(to.name)}`;
  if (jobs === undefined) return `${CAN_LEAVE} && ${named}`;
  return `${CAN_LEAVE} && (${named} || ${WANT_POOL} =?= undefined && (${configText(jobs)})${condition})`;
}
