import type { Lifetime } from "./history";
import { OLDEST, release } from "./release";

export interface Daemon extends Lifetime {
  readonly name: string;
  readonly summary: string;
  /** Whether it may stand in `DAEMON_LIST`. The others are started by a daemon that needs them. */
  readonly listable: boolean;
}

type Row = readonly [name: string, summary: string, lifetime?: Partial<Lifetime>];

const LISTABLE: readonly Row[] = [
  ["ADSTASH", "Copies job history into a search engine such as Elasticsearch.", { since: release(8, 9, 12) }],
  ["CKPT_SERVER", "Stored the checkpoints of standard universe jobs.", { removed: release(8, 9, 5) }],
  ["COLLECTOR", "Holds the ads of every daemon in the pool, and answers queries about them."],
  ["CREDD", "Keeps users' passwords, tickets and tokens for their jobs."],
  ["CREDMON_KRB", "Keeps users' Kerberos tickets fresh.", { since: release(8, 9, 7) }],
  ["CREDMON_OAUTH", "Fetches and renews users' OAuth tokens.", { since: release(8, 9, 7) }],
  ["DBMSD", "Looked after Quill's database.", { removed: OLDEST }],
  ["DEFRAG", "Drains a few machines at a time, so that large jobs find room."],
  ["GANGLIAD", "Sends the pool's figures to Ganglia."],
  ["HAD", "Agrees with its peers on which central manager runs the negotiator."],
  ["HDFS", "Ran a node of Hadoop's file system.", { removed: release(8, 9) }],
  ["JOB_ROUTER", "Turns waiting jobs into jobs for another site or batch system."],
  ["KBDD", "Tells the startd when someone uses the keyboard or the mouse."],
  ["MASTER", "Starts the machine's other daemons, and restarts those that die."],
  ["NEGOTIATOR", "Matches waiting jobs with slots, and shares the pool among users."],
  ["PLACEMENTD", "Issues the tokens with which remote users place jobs on an access point.", { since: release(25, 6) }],
  ["QUILL", "Mirrored the job queue and its history into a database.", { removed: OLDEST }],
  ["REPLICATION", "Copies the negotiator's accounting between redundant central managers."],
  ["ROOSTER", "Wakes hibernating machines when jobs want them."],
  ["SCHEDD", "Keeps an access point's job queue, and claims slots for its jobs."],
  ["SHARED_PORT", "Takes connections on one port for all of the machine's daemons."],
  ["STARTD", "Offers a machine's resources as slots, and enforces its policy."],
];

const STARTED_BY_OTHERS: readonly Row[] = [
  ["DAGMAN", "Submits the jobs of one workflow in their order."],
  ["GRIDMANAGER", "Looks after one user's grid universe jobs."],
  ["PREEN", "Clears stray files out of HTCondor's folders."],
  ["PROCD", "Tracks the processes that belong to each job and daemon."],
  ["SHADOW", "Stands in for one running job on its access point."],
  ["STARTER", "Sets up, runs and watches one job on its execution point."],
  ["TRANSFERER", "Carries one file between replication daemons."],
];

function daemons(rows: readonly Row[], listable: boolean): Daemon[] {
  return rows.map(([name, summary, lifetime]) => ({ name, summary, listable, since: OLDEST, ...lifetime }));
}

export const DAEMONS: readonly Daemon[] = [...daemons(LISTABLE, true), ...daemons(STARTED_BY_OTHERS, false)];

/** What may stand before a dot, or for `<SUBSYS>` in a composed name. */
export const SUBSYSTEMS: readonly string[] = [
  ...DAEMONS.map(({ name }) => name),
  ...["ANNEX", "ARC_GAHP", "AZURE_GAHP", "C_GAHP", "C_GAHP_WORKER_THREAD", "EC2_GAHP", "GAHP", "GCE_GAHP"],
  ...["FT_GAHP", "VM_GAHP", "SUBMIT", "TOOL"],
].sort();
