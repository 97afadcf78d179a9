import { spawnSync } from "node:child_process";
import { userInfo } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { NEWEST } from "../../server/src/catalog/release.ts";
import { parseExpression } from "../../server/src/classad/parser.ts";
import { printExpression } from "../../server/src/classad/printer.ts";
import { checkSubmit } from "../../server/src/rules/submit/index.ts";
import { SubmitDescription } from "../../server/src/submit/description.ts";
import { jobAdOf } from "../../server/src/submit/job-ad/index.ts";
import { UserError } from "../../server/src/text/errors.ts";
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

function ours(description) {
  try {
    const ad = jobAdOf(description, 0, { owner: userInfo().username });
    // The jobs of the parallel universe are counted as one.
    return { jobs: ad.boolean("JobRequiresSandbox") ? 1 : description.queues[0].count, ad: comparable(ad.entries()) };
  } catch (error) {
    if (error instanceof UserError) return "refused";
    throw error;
  }
}

function read(folder) {
  const files = new Disk();
  return new SubmitDescription(files.read(join(folder, "job.sub")), { host: systemHost(NEWEST), files });
}

function hasErrors(description) {
  return description.faults.length > 0 || checkSubmit(description).some(({ severity }) => severity === "error");
}

function theirs(prefix, cwd) {
  const options = { cwd, env: ENVIRONMENT, encoding: "utf8", timeout: 20_000 };
  const { stdout, status } = spawnSync(join(prefix, "bin/condor_submit"), ["-dry-run", "-", "job.sub"], options);
  if (status !== 0) return "refused";
  const [first] = stdout.split("\n.\n");
  const entries = [...first.matchAll(/^(\w+)=(.*)$/gm)].map(([, name, text]) => [name, parseExpression(text).expr]);
  return { jobs: Number(/(\d+) job\(s\) dry-run/.exec(stdout)[1]), ad: comparable(entries) };
}

test("generated submit files give condor_submit's verdict and job ad", { timeout: 600_000 }, async () => {
  const prefix = await ensureReferenceTools();
  let refused = 0;
  const overlooked = [];
  for (let run = 0; run < Number(POOLKEEPER_RUNS); run++) {
    const files = generateSubmit(Number(POOLKEEPER_SEED) * 1_000_000 + run);
    const folder = temporaryFolder(files);
    const expected = theirs(prefix, folder);
    const description = read(folder);
    const reported = hasErrors(description);
    expect(reported ? "refused" : ours(description), `run ${run}:\n${files["job.sub"]}`).toEqual(expected);
    if (expected === "refused") refused++;
    if (expected === "refused" && !reported) overlooked.push(files["job.sub"]);
  }
  // A few rare combinations are refused only when the ad is built.
  expect(overlooked.length, overlooked.join("\n")).toBeLessThanOrEqual(Number(POOLKEEPER_RUNS) / 100);
  // Both outcomes must really have been compared.
  expect(refused / Number(POOLKEEPER_RUNS)).toSatisfy((share) => share > 0.05 && share < 0.5);
});
