import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { desktopsRecipe } from "../../server/src/recipes/desktop";
import { review } from "../../server/src/recipes/review";
import { waitFor } from "../lab/wait.mjs";
import { BUNDLE } from "./command";
import { JUDGE } from "./recipes";

/** The recipe's files, as texts by their last names. */
export function desktopFiles(answers = {}, judge = JUDGE) {
  const { problems, setup } = review(desktopsRecipe, { manager: "cm.lab.test", ...answers }, judge);
  expect(problems).toEqual([]);
  return Object.fromEntries(setup.files.map(({ path, text }) => [path.replace(/.*\//, ""), text]));
}

/** Runs the built `poolkeeper serve-config` on `home`/served, until the test ends. Its state stays within `home`. */
export async function serveConfig(home, ...args) {
  const command = [BUNDLE, "serve-config", join(home, "served"), "--port", "0", ...args];
  const child = spawn(process.execPath, command, { env: { HOME: home } });
  const closed = once(child, "close");
  let log = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (log += data));
  async function stop() {
    child.kill();
    return (await closed)[0];
  }
  onTestFinished(stop);

  const logged = (pattern) =>
    waitFor(`${pattern} in the log`, () => {
      if (child.exitCode !== null) throw new Error(`The server ended:\n${log}`);
      return pattern.exec(log);
    });
  const [, url, port] = await logged(/Serving .* at (\S+:(\d+))\n/);
  return { url, port: Number(port), logged, stop };
}
