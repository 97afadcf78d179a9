import { chmodSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { shellWords } from "../setup/shell.mjs";
import { linesOf } from "./slurm-controller-support.mjs";

const WATCHED = ["sh", "ssh", "sudo", "condor_q", "condor_submit", "condor_qedit", "condor_rm"];

/** Records each tool's arguments. After the change numbered $AFTER, the lease's apart, it runs $THEN. */
const SPY = `#!/bin/sh
spies=\${0%/*} tool=\${0##*/}
PATH=\${PATH#"$spies":}
printf '%s\\n' "$tool $*" >>"$spies/arguments"
case "$tool $*" in
*PoolkeeperLeaseUntil*) exec "$tool" "$@" ;;
condor_submit* | condor_qedit* | condor_rm* | sh*umask* | sh*xargs*) ;;
*) exec "$tool" "$@" ;;
esac
"$tool" "$@"
status=$?
echo >>"$spies/changes"
[ "$(wc -l <"$spies/changes")" != "$AFTER" ] || eval "$THEN"
exit $status
`;

/** A fleet of its own for one test, whose jobs no host takes, and the built command as its account. */
export async function fleetOf(lab, name, changes = {}) {
  const settings = await lab.writeSettings({ name, requirements: "false", ...changes });
  const spies = mkdtempSync(join(lab.shared, "spies-"));
  chmodSync(spies, 0o777);
  for (const tool of WATCHED) writeFileSync(join(spies, tool), SPY, { mode: 0o755 });
  const asPilot = (program, ...args) => lab.output(program, args, { user: "pilot" });
  const shell = (script) => asPilot("sh", "-ec", script);
  const folder = `~/.local/share/poolkeeper/vms/${name}`;
  const jobs = `PoolkeeperKind =?= "vms" && PoolkeeperName =?= "${name}"`;
  const query = async (constraint, ...format) =>
    linesOf(await asPilot("condor_q", "-constraint", constraint, ...format));
  let printed = "";

  async function run(args, { after = 0, then = "kill -KILL $PPID" } = {}) {
    const script = `: >${spies}/changes; PATH=${spies}:$PATH AFTER=${after} THEN=${shellWords(then)} node "$@"`;
    const result = await lab.run("sh", ["-c", script, "-", lab.bundle, ...args, "--settings", settings], {
      user: "pilot",
    });
    printed += result.stdout + result.stderr;
    return result;
  }

  return {
    ...{ settings, folder, asPilot, shell, run },
    vm: (...args) => run(["vm", ...args]),
    requests: async () => JSON.parse((await run(["vm", "requests", "--format", "json"])).stdout),
    async round(trap) {
      // A copy that follows a killed one would wait out the pool's deadline.
      const lease = `PoolkeeperKind =?= "lease" && PoolkeeperName =?= "vms/${name}"`;
      await lab.run("condor_qedit", ["-constraint", lease, "PoolkeeperBusyUntil", "0"], { user: "pilot" });
      return run(["run", "--once"], trap);
    },
    waiting: () => query(`${jobs} && JobStatus == 1`, "-af", 'strcat(ClusterId, ".", ProcId)'),
    values: (...attributes) => query(`${jobs} && JobStatus == 1`, "-af", ...attributes),
    /** Its VM jobs and records, in any state. */
    queued: () =>
      query(`${jobs} || PoolkeeperKind =?= "request" && PoolkeeperName =?= "vms/${name}"`, "-af", "ClusterId"),
    seeds: async () => linesOf(await shell(`ls ${folder}/seeds 2>/dev/null || true`)),
    ageSeeds: () => shell(`touch -d '16 minutes ago' ${folder}/seeds/*`),
    /** The one on each seed. */
    tokens: async () =>
      linesOf(await shell(`grep -aohE 'eyJ[[:alnum:]_-]+\\.[[:alnum:]_-]+\\.[[:alnum:]_-]+' ${folder}/seeds/*`)),
    /** All that the command has printed, passed as an argument or logged, and all that the schedd holds. */
    async traces() {
      const kept = "cat ~/.local/state/poolkeeper/actions.jsonl; condor_q -long; condor_history -long";
      return [printed, readFileSync(join(spies, "arguments"), "utf8"), await shell(kept)];
    },
  };
}
