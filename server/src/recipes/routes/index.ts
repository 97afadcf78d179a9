import { routeName, WANT_POOL } from "../../pools/settings/links";
import type { Instruction, Recipe } from "../recipe";
import { type RoutesOptions, routesOptions } from "./options";
import { type Route, routeLink, routerConfig } from "./route";

export const routesRecipe: Recipe<typeof routesOptions> = {
  name: "routes",
  title: "Routes to other pools",
  summary:
    "Makes a standing arrangement of which jobs go to which pool, and how many. HTCondor's job router sends them.",
  options: routesOptions,
  make(options) {
    const { name, manager, accessPoint = manager, ssh } = options.home;
    const routes = options.routes.map(routeOf);
    const collectors = new Map([[name, manager], ...routes.map(({ to }) => [to.name, to.manager] as const)]);
    const file = {
      machine: accessPoint,
      path: "/etc/condor/config.d/99-poolkeeper-routes.conf",
      text: `# Routes jobs to other pools. Written by Poolkeeper, version 1.\n\n${routerConfig(routes)}\n`,
      purpose: "Runs the job router, with these routes.",
      language: "config" as const,
    };
    return {
      files: [file],
      instructions: instructions(accessPoint, routes),
      notes: [...routes.map(explain), ...NOTES],
      settings: {
        pools: [...collectors].map(([name, collector]) => ({ name, collector, ...(ssh && { ssh }) })),
        links: routes.map((route) => routeLink(route, { from: name, schedd: accessPoint })),
      },
    };
  },
};

function routeOf({ name, pool, manager, accessPoint = manager, ...rest }: RoutesOptions["routes"][number]): Route {
  return { ...rest, name: `route-${name}`, to: { name: pool, manager, accessPoint } };
}

function instructions(machine: string, routes: readonly Route[]): Instruction[] {
  const pings = routes.map(({ to }) => `condor_ping -pool ${to.manager} -name ${to.accessPoint} -type schedd WRITE`);
  return [
    {
      machine,
      purpose: "As each user whose jobs fit a route, check that the other pool lets them submit.",
      commands: [...new Set(pings)],
    },
    {
      machine,
      purpose: "As root, have HTCondor read its new file and start the router.",
      commands: ["condor_reconfig"],
    },
  ];
}

function explain({ name, to, jobs = "", waitMinutes, maxJobs }: Route): string {
  const when =
    waitMinutes === undefined ? "at once, and never run in your pool" : `after ${waitMinutes} min of waiting`;
  return `\`${routeName(name)}\`: jobs with \`${jobs}\` go to ${to.name} ${when}. At most ${maxJobs} are there at a time.`;
}

const NOTES = [
  `A job with \`+${WANT_POOL} = "NAME"\` goes only to that pool. One with \`should_transfer_files = no\`, or of another universe than vanilla, is never routed.`,
  'The router sends each job with its owner\'s token for the other pool, which the recipe `connect` gives. Without one the job stays idle, and is not held. If only some users have one, say so in the route: `Owner == "alice" && ...`.',
  "The router does not look at the other pool's slots. A job that fits none there waits there.",
];
