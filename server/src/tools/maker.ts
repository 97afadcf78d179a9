const SLURM_TOOLS = new Set(["squeue", "scontrol", "sinfo", "sbatch", "scancel"]);

/** Whose tool a program is, so that its failures are told in the right terms. */
export function makerOf(program: string): "Slurm" | "HTCondor" {
  return SLURM_TOOLS.has(program) ? "Slurm" : "HTCondor";
}

/** Undefined for a program that neither HTCondor nor Slurm brings, such as sudo or a recipe's script. */
export function packageOf(program: string): string | undefined {
  return program.startsWith("condor_") || SLURM_TOOLS.has(program) ? `${makerOf(program)}'s tools` : undefined;
}
