import { allowLines, type Grant } from "./grants";
import type { Member, Plan } from "./plan";
import { createCommand } from "./tokens";

/** A message to the admin of a pool that is someone else's. */
export function requestText({ home, options }: Plan, pool: Member, grants: readonly Grant[]): string {
  const accounts = [...new Set(grants.map(({ user }) => user))].join(", ");
  const hosts = [...new Set([pool.manager, pool.accessPoint])].join(" and ");
  const callers = [...new Set(grants.map(({ host }) => host))].join(" and ");
  const block = (lines: readonly string[]) => lines.map((line) => `    ${line}`).join("\n");
  return `Subject: Sending jobs from ${home.accessPoint} to your HTCondor pool

Hello,

We would like to submit jobs to your schedd on ${pool.accessPoint} by Condor-C. They arrive as ordinary jobs with
spooled files, under your policy. Nothing needs installing, and none of our daemons joins your pool. We ask for:

1. These accounts on ${pool.accessPoint}, which need no login: ${accounts}.

2. Access to port 9618 of ${hosts}, from ${callers}.

3. These lines on ${hosts}, and a condor_reconfig, unless your lists cover them already:

${block(allowLines(grants, ["READ", "WRITE"]))}

4. These tokens, made as root on ${pool.manager}. They can only read and submit. Add a -lifetime of your choice if
   they have none, and tell us when they end. Please send them by a private channel, not by mail.

${block(grants.map((grant) => createCommand(grant, options.tokenDays)))}

Please also tell us if the schedd's name, as condor_status -schedd shows it, is not ${pool.accessPoint}.

Thank you.
`;
}
