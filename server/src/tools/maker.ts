const SLURM_TOOLS = new Set(["squeue", "scontrol", "sinfo", "sbatch", "scancel"]);

/** Whose tool a program is, so that its failures are told in the right terms. */
export function makerOf(program: string): "Slurm" | "HTCondor" {
  return SLURM_TOOLS.has(program) ? "Slurm" : "HTCondor";
}
