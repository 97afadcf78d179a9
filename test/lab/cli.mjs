// npm run lab: a lab that stays up between commands.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, readlink, rm, symlink } from "node:fs/promises";
import { constants } from "node:os";
import { dirname } from "node:path";
import { parseArgs } from "node:util";
import { cachePath } from "../setup/cache.mjs";
import { withLock } from "../setup/lock.mjs";
import { attachLab, startLab } from "./index.mjs";
import { layout } from "./layout.mjs";
import { processesOf } from "./processes.mjs";
import { tearDown } from "./teardown.mjs";

const USAGE = `Usage: npm run lab -- up [--name LAB] [SCENARIO]
       npm run lab -- exec [--name LAB] [--host HOST] [--user USER] PROGRAM [ARGUMENT...]
       npm run lab -- down [--name LAB]`;

const NAME = { name: { type: "string", default: "default" } };
const COMMANDS = {
  up: { action: up, options: NAME, operands: [0, 1] },
  exec: {
    action: exec,
    options: { ...NAME, host: { type: "string" }, user: { type: "string" } },
    operands: [1, Infinity],
  },
  down: { action: down, options: NAME, operands: [0, 0] },
};

class UsageError extends Error {}

async function up({ name }, [scenario = "pool"]) {
  await withLock(link(name), async () => {
    if (await runningLab(name)) throw new Error(`The lab "${name}" is up already. End it with: ${hint("down", name)}`);
    await remove(name);
    const lab = await startLab(scenario);
    await mkdir(dirname(link(name)), { recursive: true });
    await symlink(lab.dir, link(name));
    await lab.detach();
    console.log(`The lab is up (${lab.mode}), with its configuration and logs in ${lab.dir}.`);
    console.log(`  ${hint("exec", name)} condor_status\n  ${hint("down", name)}`);
  });
}

async function exec({ name, host, user }, [program, ...args]) {
  const lab = await runningLab(name);
  if (!lab) throw new Error(`The lab "${name}" is not up. Start it with: ${hint("up", name)}`);
  const [file, fileArgs, { env }] = lab.command(program, args, { host, user });
  const [status, signal] = await once(spawn(file, fileArgs, { env, stdio: "inherit" }), "exit");
  process.exitCode = status ?? 128 + constants.signals[signal];
}

async function down({ name }) {
  const wasUp = await withLock(link(name), () => remove(name));
  console.log(wasUp ? "The lab is down." : `The lab "${name}" was not up.`);
}

/** A link in the cache leads from a lab's name to its folder. */
const link = (name) => cachePath("labs", name);

/** A link can outlast its lab, across a reboot for one. */
async function folderOf(name) {
  return existsSync(layout.state(link(name))) ? readlink(link(name)) : undefined;
}

async function runningLab(name) {
  const dir = await folderOf(name);
  return dir && processesOf(dir).length > 0 ? attachLab(dir) : undefined;
}

async function remove(name) {
  const dir = await folderOf(name);
  if (dir) await tearDown(dir);
  await rm(link(name), { force: true });
  return dir !== undefined;
}

const hint = (verb, name) => `npm run lab -- ${verb}${name === NAME.name.default ? "" : ` --name ${name}`}`;

function parse([verb, ...args]) {
  if (!Object.hasOwn(COMMANDS, verb)) throw new UsageError(verb ? `There is no command "${verb}".` : "Name a command.");
  const { action, options, operands: range } = COMMANDS[verb];
  // Options end at the first operand, since the rest of an exec line is the program's.
  const { tokens } = parseArgs({ args, options, strict: false, tokens: true });
  const end = tokens.find((token) => token.kind === "positional")?.index ?? args.length;
  const { values } = parseArgs({ args: args.slice(0, end), options });
  const operands = args.slice(end);
  if (operands.length < range[0]) throw new UsageError("Name a program to run.");
  if (operands.length > range[1]) throw new UsageError(`"${operands[range[1]]}" is not expected here.`);
  if (!/^\w[\w-]*$/.test(values.name)) throw new UsageError('A lab\'s name is made of letters, digits, "_" and "-".');
  return () => action(values, operands);
}

try {
  await parse(process.argv.slice(2))();
} catch (error) {
  const isMisuse = error instanceof UsageError || String(error.code).startsWith("ERR_PARSE_ARGS");
  console.error(isMisuse ? `${error.message}\n${USAGE}` : error.message);
  process.exitCode = isMisuse ? 2 : 1;
}
