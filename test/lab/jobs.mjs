const JOB_STATUS = { idle: 1, running: 2, held: 5 };
const WEEK_SECONDS = 7 * 24 * 3600;

const SLEEPER = {
  executable: "/bin/sleep",
  arguments: WEEK_SECONDS,
  transfer_executable: false,
  should_transfer_files: "yes",
  request_memory: "512 MB",
  request_disk: "1 MB",
};

/** Submits a scenario's batch of jobs. The result says whether all are in their declared state yet. */
export async function submitBatch(lab, { owner, state, count = 1, submit = {}, host }) {
  if (!Object.hasOwn(JOB_STATUS, state)) {
    throw new Error(`A job cannot be "${state}". Choose from: ${Object.keys(JOB_STATUS).join(", ")}.`);
  }
  const commands = Object.entries({ ...SLEEPER, ...submit }).map(([key, value]) => `${key} = ${value}`);
  const input = [...commands, `queue ${count}`, ""].join("\n");
  const [cluster] = (await lab.output("condor_submit", ["-terse", "-"], { user: owner, host, input })).split(".");

  return async () => {
    const statuses = await lab.output("condor_q", [cluster, "-af", "JobStatus"], { host });
    if (statuses !== `${JOB_STATUS[state]}\n`.repeat(count)) return false;
    if (state !== "running") return true;
    // The collector hears of a job later than the schedd does.
    const slots = await lab.output("condor_status", ["-af", "Activity", "JobId"], { host });
    return slots.split("\n").filter((slot) => slot.startsWith(`Busy ${cluster}.`)).length === count;
  };
}
