import { execFileSync } from "node:child_process";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readAds } from "../../server/src/classad/ad-reader.ts";
import { configString, configText, isQuotable } from "../../server/src/recipes/quote.ts";
import { ensureReferenceTools } from "../setup/reference.mjs";
import { temporaryFolder } from "../support/temporary-folder.ts";

const { POOLKEEPER_RUNS = 500, POOLKEEPER_SEED = 1 } = process.env;
const PIECES = [
  ...[
    "$",
    "(",
    ")",
    "$(B)",
    "$(B:x)",
    "$$(B)",
    "$$([1])",
    "$ENV(B)",
    "$INT(B)",
    "$Fn(B)",
    "$(DOLLAR)",
    "$$",
    "DOLLAR",
    "B",
  ],
  ...["#", " # ", '"', "'", "a b", "\t", "\\x", '\\"', "\\\\n", "@=", "@", "=", ":", ",", "é", "日"],
];
const pieces = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 6 });
const random = fc.sample(pieces, { numRuns: Number(POOLKEEPER_RUNS), seed: Number(POOLKEEPER_SEED) });
const TEXTS = [...PIECES, ...random.map((each) => each.join(""))].filter(isQuotable);

async function run(program, args, text, env = {}) {
  const cwd = temporaryFolder({ file: `B = expanded\n${text}\n` });
  const options = { cwd, env: { B: "expanded", ...env }, encoding: "utf8", timeout: 120_000 };
  return execFileSync(join(await ensureReferenceTools(), "bin", program), args, options);
}

test("condor_config_val gives quoted text back, but for the blanks around it", async () => {
  const texts = TEXTS.filter((text) => text.trim());
  const names = texts.map((_, index) => `A${index}`);
  const file = texts.map((text, index) => `${names[index]} = ${configText(text)}`).join("\n");
  const output = await run("condor_config_val", names, file, { CONDOR_CONFIG: "file" });
  expect(output.split("\n").slice(0, -1)).toEqual(texts.map((text) => text.trim()));
});

test("condor_submit puts a quoted string in the job's ad as it was", async () => {
  const lines = TEXTS.map((text, index) => `MY.Quoted${index} = ${configString(text)}`);
  const file = ["executable = /bin/true", "requirements = TARGET.Arch == TARGET.OpSys", ...lines, "queue"].join("\n");
  const env = { CONDOR_CONFIG: "ONLY_ENV", _CONDOR_ARCH: "X86_64", _CONDOR_OPSYS: "LINUX" };
  const output = await run("condor_submit", ["-dry-run", "-", "file"], file, env);
  const [ad] = readAds(output.match(/^Quoted\d+=.*$/gm).join("\n"));
  expect(TEXTS.map((_, index) => ad.string(`Quoted${index}`))).toEqual(TEXTS);
});
