import { GUEST_ATTRIBUTE } from "./layout";
import type { SlurmOptions } from "./options";

/** Every knob builds on its earlier value, so the site's own policy and other guests' files still hold. */
export function executeNodeConfig(options: SlurmOptions): string {
  const { name, account, acceptHours, jobHours } = options;
  const isPilot = `IS_PILOT_OF_${name.toUpperCase()}`;
  return `# Pilots of the Slurm guest "${name}". Written by Poolkeeper, version 1.
# It must be read after the files that set the knobs below.

${isPilot} = (TARGET.Owner =?= "${account}" && TARGET.${GUEST_ATTRIBUTE} =?= "${name}")

# In a graceful drain a pilot takes no more work, and leaves when its Slurm jobs end. This gives them the time.
MAXJOBRETIREMENTTIME = ifThenElse($(${isPilot}), ${Math.ceil((acceptHours + jobHours) * 3600)}, $(MAXJOBRETIREMENTTIME:0))
`;
}
