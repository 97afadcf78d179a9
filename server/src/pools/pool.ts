import path from "node:path";
import { DEFAULT_DEADLINE_SECONDS } from "../tools/deadline";
import { findProgram } from "../tools/find-program";
import { localTransport } from "../tools/local-transport";
import { Runner } from "../tools/runner";
import { Logins } from "../tools/ssh/logins";
import { sshTransport } from "../tools/ssh/transport";
import type { Neighbourhood } from "./federation/neighbours";
import { readSettings } from "./settings/file";
import type { PoolSettings } from "./settings/schema";
import { liveSource } from "./sources/live";
import { SnapshotSource } from "./sources/snapshot";
import type { AdSource } from "./sources/source";

/** The way to a live pool's daemons. */
export interface Access {
  readonly runner: Runner;
  /** Absent for the machine's own pool. */
  readonly collector: string | undefined;
  /** The host on which the tools run, and whose files they see. Absent for this machine. */
  readonly ssh?: string;
}

export interface Pool {
  readonly name: string;
  /** As the settings have it, but with the snapshot's path made absolute. */
  readonly settings: PoolSettings;
  readonly source: AdSource;
  /** Absent for a snapshot. */
  readonly access?: Access;
  /** Absent for a pool that was opened by itself. */
  readonly neighbourhood?: Neighbourhood;
}

/**
 * The pools that the file lists, else the machine's own if it has HTCondor. Contacts nothing.
 * What is read-only in `hiddenFile` stays so: opening a folder must not lift a guard that the user has set.
 */
export function loadPools(
  settingsFile: string | undefined,
  env: NodeJS.ProcessEnv,
  logins = new Logins(env),
  hiddenFile?: string,
): Pool[] {
  const listed = listedIn(settingsFile);
  const guarded = listedIn(hiddenFile).filter(({ readOnly, snapshot }) => readOnly && snapshot === undefined);
  const isGuarded = ({ collector, ssh }: PoolSettings) =>
    guarded.some((pool) => pool.collector === collector && pool.ssh === ssh);
  const links = settingsFile === undefined ? [] : (readSettings(settingsFile).links ?? []);
  const neighbourhood: Neighbourhood = { pools: [], links };
  const pools = (listed.length > 0 ? listed : implicitPools(env)).map((settings) => ({
    ...openPool(isGuarded(settings) ? { ...settings, readOnly: true } : settings, env, logins),
    neighbourhood,
  }));
  neighbourhood.pools = pools;
  return pools;
}

/** What is shown while the settings list no pool. */
export function implicitPools(env: NodeJS.ProcessEnv): PoolSettings[] {
  return findProgram("condor_status", env) === undefined ? [] : [{ name: "local" }];
}

function listedIn(file: string | undefined): PoolSettings[] {
  if (file === undefined) return [];
  return (readSettings(file).pools ?? []).map((pool) =>
    pool.snapshot === undefined ? pool : { ...pool, snapshot: path.resolve(path.dirname(file), pool.snapshot) },
  );
}

/** Contacts nothing. */
export function openPool(settings: PoolSettings, env: NodeJS.ProcessEnv, logins: Logins): Pool {
  const { name, collector, ssh, snapshot, readOnly = false, deadline = DEFAULT_DEADLINE_SECONDS } = settings;
  if (snapshot !== undefined) return { name, settings, source: new SnapshotSource(snapshot) };
  const transport = ssh === undefined ? localTransport(env) : sshTransport(logins.to(ssh), deadline);
  const runner = new Runner(transport, { readOnly, deadlineSeconds: deadline });
  return { name, settings, source: liveSource(runner, collector), access: { runner, collector, ssh } };
}

/** Why the pool takes no changes, if so. This only spares the user a dialog: the runner is what refuses. */
export function whyReadOnly({ name, settings }: Pool): string | undefined {
  if (settings.snapshot !== undefined) return `Pool ${name} is a snapshot, so it is read-only. Choose a live pool.`;
  if (settings.readOnly) return `Pool ${name} is read-only. To change it, take "readOnly" out of its settings.`;
  return undefined;
}
