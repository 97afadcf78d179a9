import { UserError } from "../text/errors";
import { type Informant, knobsOf, type RunningKnob } from "../tools/condor-config-val";
import { Census, type Daemon } from "./actions/daemons/census";
import { DAEMON_TYPES, parseTarget } from "./actions/daemons/target";
import type { Access } from "./pool";

/**
 * What the daemon `TYPE/NAME` has now, keyed as asked. A knob that is unset or empty is absent; a daemon that does
 * not answer is an error. The values may hold secrets.
 */
export async function readKnobs(
  access: Access,
  target: string,
  names: readonly string[],
  signal?: AbortSignal,
): Promise<ReadonlyMap<string, RunningKnob>> {
  const daemon = await findDaemon(access, target, signal);
  const answers = await access.runner.run(knobsOf(daemon, names), signal);
  const byName = new Map(answers.map(({ name, ...knob }) => [name, knob]));
  return new Map(
    names.flatMap((name) => {
      const knob = byName.get(name.toUpperCase());
      return knob?.value ? [[name, knob] as const] : [];
    }),
  );
}

/** Its address is asked for, because the tools of different releases look a name up in different ads. */
export async function findDaemon(access: Access, target: string, signal?: AbortSignal): Promise<Daemon & Informant> {
  const { type, name } = parseTarget(target, DAEMON_TYPES);
  const daemon = (await Census.take(access, [name], signal)).get(type, name);
  const { address, label } = daemon;
  if (address === undefined) throw new UserError(`The collector has no address for ${label}. Check that it is on.`);
  return { ...daemon, address };
}
