import type { Symptom } from "../classify";

/** The first match wins. */
export const SLURM_SYMPTOMS: readonly Symptom[] = [
  {
    kind: "unconfigured",
    pattern: /Could not establish a configuration source|Unable to process configuration file/,
    explain: ({ program }) =>
      `${program} found no usable Slurm configuration. Check slurm.conf, or set SLURM_CONF to its path.`,
  },
  {
    kind: "unauthenticated",
    pattern: /munge|authentication error|Invalid authentication credential/i,
    explain: () =>
      "Could not authenticate to slurmctld. Check that munged runs, with slurmctld's key, and that the clocks agree.",
  },
  {
    kind: "denied",
    pattern: /Access\/permission denied|Invalid user id/i,
    explain: () => "slurmctld denied the request. Changing a node takes root, SlurmUser or a Slurm administrator.",
  },
  {
    kind: "cut-off",
    pattern: /Socket timed out|Zero Bytes were transmitted|Unexpected missing socket/i,
    explain: () => "slurmctld did not reply. Check that it is not stopped or overloaded, and its log.",
  },
  {
    kind: "unreachable",
    pattern:
      /Unable to contact slurm controller|Connection refused|Unable to establish control|Failed while looking for jobs/i,
    explain: () =>
      `Cannot reach slurmctld. Check with "scontrol ping" that it runs, and that no firewall is in the way.`,
  },
  {
    kind: "failed",
    pattern: /unrecognized option '--json|serializer|openapi|data_parser/i,
    explain: ({ program }) => `${program} cannot write JSON. It takes Slurm 22.05 or later, with its JSON plugins.`,
  },
];
