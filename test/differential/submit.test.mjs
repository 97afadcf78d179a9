import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { NEWEST } from "../../server/src/catalog/release.ts";
import { parseExpression } from "../../server/src/classad/parser.ts";
import { printExpression } from "../../server/src/classad/printer.ts";
import { checkSubmit, SUBMIT_RULES } from "../../server/src/rules/submit/index.ts";
import { SubmitDescription } from "../../server/src/submit/description.ts";
import { jobAdOf } from "../../server/src/submit/job-ad/index.ts";
import { Disk } from "../../server/src/tools/disk.ts";
import { systemHost } from "../../server/src/tools/system-host.ts";
import { ensureReferenceTools } from "../setup/reference.mjs";
import { generateSubmit } from "../support/generated-submit.mjs";
import { temporaryFolder } from "../support/temporary-folder.ts";

const { POOLKEEPER_RUNS = 300, POOLKEEPER_SEED = 1 } = process.env;
const ENVIRONMENT = {
  CONDOR_CONFIG: "ONLY_ENV",
  _CONDOR_ARCH: "X86_64",
  _CONDOR_OPSYS: "LINUX",
  _CONDOR_FILESYSTEM_DOMAIN: "example.org",
};
/** These come from the clock, the schedd or the sizes of files. */
const VARYING = /^(?:QDate|EnteredCurrentStatus|Owner|User|ImageSize|DiskUsage|TransferInputSizeMB)$/i;
/** Bookkeeping that our ad goes without. */
const LEFT_OUT =
  /^(?:Committed(?:Slot|Suspension)Time|Condor(?:Platform|Version)|Cumulative\w+|Remote(?:Sys|User)Cpu|ExecutableSize|Exit(?:BySignal|Status)|JobSubmit\w+|LastSuspensionTime|KillSig|(?:Transfer|Stream)(?:In|Out|Err)|ContainerImageSource|VMPARAM_Xen\w+)$/i;

function comparable(entries) {
  const kept = entries.filter(([name]) => !VARYING.test(name) && !LEFT_OUT.test(name));
  return Object.fromEntries(kept.map(([name, expr]) => [name.toLowerCase(), printExpression(expr)]));
}

/** A file that the rules let pass must make an ad. */
function verdict(description) {
  if (checkSubmit(description).some(({ severity }) => severity === "error")) return "refused";
  const ad = jobAdOf(description, 0, { owner: userInfo().username });
  // The jobs of the parallel universe are counted as one.
  return { jobs: ad.boolean("JobRequiresSandbox") ? 1 : description.queues[0].count, ad: comparable(ad.entries()) };
}

function read(folder) {
  const files = new Disk();
  return new SubmitDescription(files.read(join(folder, "job.sub")), { host: systemHost(NEWEST), files });
}

function theirs(prefix, cwd) {
  const options = { cwd, env: ENVIRONMENT, encoding: "utf8", timeout: 20_000 };
  const { stdout, status, error } = spawnSync(join(prefix, "bin/condor_submit"), ["-dry-run", "-", "job.sub"], options);
  if (error) throw error;
  if (status !== 0) return "refused";
  const [first] = stdout.split("\n.\n");
  const entries = [...first.matchAll(/^(\w+)=(.*)$/gm)].map(([, name, text]) => [name, parseExpression(text).expr]);
  return { jobs: Number(/(\d+) job\(s\) dry-run/.exec(stdout)[1]), ad: comparable(entries) };
}

test("generated submit files give condor_submit's verdict and job ad", { timeout: 600_000 }, async () => {
  const prefix = await ensureReferenceTools();
  let refused = 0;
  for (let run = 0; run < Number(POOLKEEPER_RUNS); run++) {
    const files = generateSubmit(Number(POOLKEEPER_SEED) * 1_000_000 + run);
    const folder = temporaryFolder(files);
    const expected = theirs(prefix, folder);
    const description = read(folder);
    expect(verdict(description), `run ${run}:\n${files["job.sub"]}`).toEqual(expected);
    if (expected === "refused") refused++;
  }
  // Both outcomes must really have been compared.
  expect(refused / Number(POOLKEEPER_RUNS)).toSatisfy((share) => share > 0.05 && share < 0.5);
});

test("the demo's submit file gives condor_submit's job ad", async () => {
  const folder = temporaryFolder({ "job.sub": readFileSync("test/demo/examples/jobs/analysis.sub", "utf8") });
  expect(verdict(read(folder))).toEqual({ ...theirs(await ensureReferenceTools(), folder), jobs: 3 });
});

// On a cycle of macros, condor_submit does not come back.
const REFUSED = SUBMIT_RULES.filter(({ code, severity }) => severity === "error" && code !== "macro-cycle");

test.each(REFUSED.filter(({ example }) => !example.release))(
  "$code: condor_submit refuses the wrong example",
  async ({ example: { wrong } }) => {
    const folder = temporaryFolder(typeof wrong === "string" ? { "job.sub": wrong } : wrong);
    expect(theirs(await ensureReferenceTools(), folder)).toBe("refused");
  },
);
