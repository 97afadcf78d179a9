import path from "node:path";
import { UserError } from "../../../text/errors";
import { ping } from "../../../tools/condor-ping";
import { submitJobs } from "../../../tools/condor-submit";
import { isFolder } from "../../../tools/disk";
import { chooseSchedd, listSchedds, locateTools } from "../../jobs/schedds";
import type { Access } from "../../pool";
import { type Action, prepareEach, type Step } from "../action";
import { readSubmitFile } from "./read-submit-file";
import { describeEarlier, MARK, newMark, readBackSubmission } from "./submission-mark";

interface SubmitOptions {
  readonly schedd?: string;
  /** Where relative paths start, on the host where the tools run. The default is the file's, or over ssh the home. */
  readonly folder?: string;
}

/** More than this, or an unknown number, or files to send, and a healthy submission may outlast the deadline. */
export const MANY_JOBS = 1000;
export const PATIENCE_FOR_MANY = 20;

export const submit: Action<SubmitOptions> = {
  noun: "submit file",
  tools: ["condor_submit", "condor_q", "condor_ping", "condor_config_val"],
  verb: () => "Submit",
  async prepare(access, files, options, signal) {
    const schedd = chooseSchedd(await listSchedds(access, signal), options.schedd);
    const [tools, user] = await Promise.all([
      locateTools(access, schedd, signal),
      submitterAt(access, schedd.name, signal),
    ]);
    const spool = !tools.besideSchedd;
    // It brings all the rules, which every other action would otherwise wait for.
    const { review } = await import("./submit-file");

    const prepared = await prepareEach(files, async (target): Promise<Step> => {
      const text = await readSubmitFile(target);
      const name = path.basename(target);
      const folder = access.ssh === undefined ? localFolder(options.folder ?? path.dirname(target)) : options.folder;
      const { jobs, consequences } = review(name, text, access.ssh === undefined ? folder : undefined, tools.release);
      const mark = newMark(text, folder);
      const macros = {
        [`MY.${MARK}`]: `"${mark}"`,
        ...ownName(text, access.ssh === undefined ? path.resolve(target) : name),
      };
      const call = submitJobs({
        collector: access.collector,
        schedd: schedd.name,
        target,
        text,
        folder,
        spool,
        macros,
      });
      return {
        targets: [target],
        consequences: [
          ...consequences,
          describePaths(access, folder),
          ...(await describeEarlier(access, schedd.name, mark, signal)),
        ],
        calls: [{ ...call, patience: spool || (jobs ?? Infinity) > MANY_JOBS ? PATIENCE_FOR_MANY : 1 }],
        readBack: async (_targets, signal) =>
          new Map([[target, await readBackSubmission(access, schedd.name, target, mark, signal)]]),
      };
    });
    const spooling =
      `That schedd is not on ${tools.host}, so the input files are copied to it. The jobs are held until those arrive, ` +
      "and stay in the queue when done, with their output, until you fetch it with condor_transfer_data.";
    const where = `The jobs go to the schedd ${schedd.name}${user === undefined ? "" : `, as ${user}`}.`;
    return { ...prepared, consequences: spool ? [where, spooling] : [where] };
  },
};

/** Who would own the jobs. */
export async function submitterAt({ runner, collector }: Access, name: string, signal?: AbortSignal) {
  const { verdict, identity } = await runner.run(ping(collector, { type: "schedd", name }, "WRITE"), signal);
  if (verdict === "allowed") return identity;
  throw new UserError(
    verdict === "denied"
      ? `${identity ?? "You"} may not submit to ${name}. Use a token that may, or ask for ALLOW_WRITE there.`
      : `Could not authenticate to the schedd ${name}. Check that condor_token_list shows a token for the pool.`,
  );
}

function localFolder(folder: string): string {
  if (!isFolder(folder)) throw new UserError(`${folder} is not a folder. Name the one where the job's files are.`);
  return path.resolve(folder);
}

/** condor_submit sets this macro only for a file that it opens itself. */
export function ownName(text: Buffer, file: string): Record<string, string> {
  return /submit_file/i.test(text.toString()) ? { SUBMIT_FILE: file.replaceAll("$", () => "$(DOLLAR)") } : {};
}

function describePaths({ ssh }: Access, folder: string | undefined): string {
  if (ssh === undefined) return `Relative paths start at ${folder ?? "."}.`;
  const start = folder ?? "your home folder there";
  return `Only the text is sent to ${ssh}, and no file is copied. Its paths are that host's, and start at ${start}.`;
}
