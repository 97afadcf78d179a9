import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { output } from "../setup/command.mjs";

/** Node cannot ask how much memory a child took, and the reference tools bring a Python that can. */
const WATCHER = `
import json, resource, subprocess, sys, time
start = time.perf_counter()
stdout = subprocess.run(sys.argv[1:], check=True, stdout=subprocess.PIPE, text=True).stdout
ms = (time.perf_counter() - start) * 1000
print(json.dumps({"ms": ms, "mib": resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024, "stdout": stdout}))
`;

export const python = (reference) => join(reference, "bin/python");

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** Runs each `[program, args, options]` in turn, several times over, so that a busy moment hits them all alike. */
export async function measureProcesses(reference, commands, rounds = 5) {
  const runs = commands.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, [program, args, options]] of commands.entries()) {
      runs[index].push(JSON.parse(await output(python(reference), ["-c", WATCHER, program, ...args], options)));
    }
  }
  return runs.map((each) => ({
    ms: median(each.map(({ ms }) => ms)),
    mib: median(each.map(({ mib }) => mib)),
    stdout: each[0].stdout,
  }));
}

/** Loads the exports of some of the server's files, compiled as they are for the real bundle. */
export async function importServer(scratch, files) {
  const outfile = join(scratch, `${files.join("+").replaceAll("/", "-")}.mjs`);
  const contents = files.map((file) => `export * from "../../server/src/${file}";`).join("\n");
  await build({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    platform: "node",
    format: "esm",
    outfile,
  });
  return import(pathToFileURL(outfile));
}
