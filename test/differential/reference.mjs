import { join } from "node:path";
import { capture, lastLines } from "../setup/command.mjs";
import { ensureReferenceTools } from "../setup/reference.mjs";

/**
 * Asks a Python script in this folder, which has HTCondor's bindings and answers each line of JSON with another.
 * A question that crashes HTCondor is answered with `undefined`.
 */
export async function askReference(script, questions, env = {}) {
  const prefix = await ensureReferenceTools();
  const lines = questions.map((question) => `${JSON.stringify(question)}\n`);
  let answers = [];
  while (answers.length < lines.length) {
    const { status, stdout, stderr } = await capture(
      join(prefix, "bin/python3"),
      ["-I", join(import.meta.dirname, script)],
      {
        input: lines.slice(answers.length).join(""),
        env: { CONDOR_CONFIG: "ONLY_ENV", TZDIR: join(prefix, "share/zoneinfo"), ...env },
      },
    );
    if (status !== 0 && status !== null) throw new Error(`${script} failed:\n${lastLines(stderr)}`);
    answers = answers.concat(
      stdout
        .split("\n")
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
    );
    if (answers.length < lines.length) answers.push(undefined);
  }
  return answers;
}
