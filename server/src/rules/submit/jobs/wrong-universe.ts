import { jobWith } from "../example";
import { aboutName, type SubmitRule } from "../subject";

/** With an image, a job in any of these is a job in a container. */
const VANILLA = ["vanilla", "docker", "container"];

export const wrongUniverse: SubmitRule = {
  code: "wrong-universe",
  severity: "warning",
  title: "A command that means nothing in the job's universe",
  explanation: "The command belongs to another universe, so it is ignored. Most often the `universe` line is missing.",
  example: {
    wrong: jobWith("grid_resource = batch slurm"),
    right: jobWith("universe = grid", "grid_resource = batch slurm"),
  },
  *check({ jobs }) {
    // A line may be there for the jobs of another queue statement.
    const inUse = new Set(
      jobs.flatMap((job) => (VANILLA.includes(job.universe ?? "") && job.isInContainer ? VANILLA : job.universe)),
    );
    if (inUse.has(undefined)) return;
    for (const job of jobs) {
      const choices = job.line("universe")?.command?.choices;
      if (choices && !choices.includes(job.universe ?? "")) continue;
      for (const line of job.lines()) {
        const universes = line.command?.universes;
        if (!universes || universes.some((each) => inUse.has(each))) continue;
        yield aboutName(line, {
          message: `${line.setting.name} has no effect in the ${job.universe ?? ""} universe. Set universe = ${universes.join(" or ")}, or delete the line.`,
        });
      }
    }
  },
};
