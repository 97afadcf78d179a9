import { UserError } from "../../../text/errors";
import { someOf } from "../../../text/wording";
import { setPriorityFactor } from "../../../tools/condor-userprio";
import { refuseUsersOfMeta } from "../../federation/acting";
import { listNegotiators, servedBy, WHOLE_POOL } from "../../negotiators";
import type { Access } from "../../pool";
import { type User, usersOf } from "../../users";
import { type Action, type Evidence, prepareEach } from "../action";
import { sameName } from "./target";

const MEANING = "From the next negotiation cycle, a user's share of the pool is in inverse proportion to their factor.";

/** A target is a user's name, or NEGOTIATOR#NAME. */
export const priorityFactor: Action<{ readonly factor: number; readonly negotiator?: string }> = {
  noun: "user",
  tools: ["condor_status", "condor_userprio"],
  offer: {
    subject: { kind: "user" },
    title: "Set User Priority Factor",
    inline: { icon: "edit", place: 1 },
    purpose: "whose priority factor to set",
    button: "Set Factor",
    summary: "set users' priority factors",
    inputs: {
      factor: {
        help: "1 or more; twice the factor is half the share",
        prompt: "A user with twice the factor gets half the share. The default is 1000.",
        read: (text) => checked(Number(text)),
      },
    },
  },
  verb: ({ factor }) => `Set the priority factor to ${factor} for`,
  async prepare(access, names, { factor, negotiator: wanted }, signal, pool) {
    if (pool) refuseUsersOfMeta(pool);
    checked(factor);
    const negotiators = await listNegotiators(access, signal);
    const users = new Map<string, Promise<User[]>>();
    const prepared = await prepareEach(names, async (name) => {
      const [, named = wanted, account = name] = /^([^#]+)#(.*)$/s.exec(name) ?? [];
      const negotiator = pickNegotiator(negotiators, named);
      const known = users.get(negotiator) ?? usersOf(access, negotiator, signal);
      users.set(negotiator, known);
      const user = pickUser(await known, account, negotiator);
      const priority = (value: number) => ((user.priority / user.factor) * value).toFixed(2);
      return {
        targets: [name],
        consequences: [
          `${name}: the factor goes from ${user.factor} to ${factor}, and the effective priority from ` +
            `${priority(user.factor)} to ${priority(factor)}.`,
        ],
        calls: [setPriorityFactor(access.collector, negotiator, account, factor)],
        readBack: async (_targets, signal) => new Map([[name, await readBack(access, user, factor, signal)]]),
      };
    });
    const reaches = await Promise.all([...users.keys()].map((negotiator) => reachOf(access, negotiator, signal)));
    return { ...prepared, consequences: [MEANING, ...reaches.flat()] };
  },
};

function checked(factor: number): number {
  if (Number.isFinite(factor) && factor >= 1) return factor;
  throw new UserError("Give a number, 1 or more.");
}

/** Asked even of the only one that is listed: the pool's main negotiator may be down. */
async function reachOf(access: Access, negotiator: string, signal?: AbortSignal): Promise<string[]> {
  const serves = await servedBy(access, negotiator, signal);
  if (serves === undefined || serves === WHOLE_POOL) return [];
  return [`The factor counts only with the negotiator ${negotiator}, which serves ${serves}.`];
}

/** Each keeps its own factors. */
function pickNegotiator(negotiators: readonly string[], wanted: string | undefined): string {
  const [first, ...others] = negotiators.filter((name) => wanted === undefined || sameName(name, wanted));
  if (first !== undefined && others.length === 0) return first;
  const cause = wanted === undefined ? "The pool has several negotiators." : `There is no negotiator "${wanted}".`;
  throw new UserError(`${cause} Name one of: ${someOf(negotiators)}. \`poolkeeper users\` shows what each serves.`);
}

/** condor_userprio would make a new user of a misspelt name, and report success. */
function pickUser(users: readonly User[], name: string, negotiator: string): User {
  const user = users.find((known) => known.name === name);
  if (user) return user;
  const account = (full: string) => full.replace(/@.*/s, "");
  const alike = users.map((known) => known.name).filter((known) => sameName(account(known), account(name)));
  const cure =
    alike.length > 0
      ? `Did you mean ${someOf(alike)}?`
      : "Give a name that it lists. A user is listed after their first job.";
  throw new UserError(`The negotiator ${negotiator} has no user "${name}". ${cure}`);
}

async function readBack(access: Access, user: User, factor: number, signal?: AbortSignal): Promise<Evidence> {
  const now = (await usersOf(access, user.negotiator, signal)).find(({ name }) => name === user.name);
  if (!now) return { verdict: "unsure", observation: `The negotiator no longer lists ${user.name}.` };
  const verdict = Math.abs(now.factor - factor) <= factor * 1e-4 ? "changed" : "unchanged";
  return { verdict, observation: `${user.name} has the priority factor ${now.factor}.` };
}
