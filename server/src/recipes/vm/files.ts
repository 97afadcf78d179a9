import path from "node:path/posix";
import { quoteWord } from "../../tools/shell";
import type { RecipeFile } from "../recipe";
import { flockingConfig, vmHostConfig } from "./host-conf";
import { managerConfig, trustDomain } from "./manager-conf";
import { GUEST_USER, MINT_SCRIPT } from "./names";
import type { VmPoolOptions } from "./options";
import mint from "./scripts/mint.sh";
import revoke from "./scripts/revoke.sh";

export const MANAGER = "vm-pool-manager";
export const ACCESS_POINTS = "access-points";
export const VM_HOSTS = "vm-hosts";

const SCRIPTS = path.dirname(MINT_SCRIPT);
export const REVOKE_SCRIPT = `${SCRIPTS}/revoke-tokens`;
export const SUDOERS = "/etc/sudoers.d/poolkeeper-vm-pool";

const PROGRAM = 0o755;

export function vmPoolFiles(options: VmPoolOptions): RecipeFile[] {
  const { account, launcher, platform } = options;
  const config = (machine: string, name: string, text: string, purpose: string): RecipeFile => {
    return { machine, path: `/etc/condor/config.d/99-poolkeeper-vm-${name}.conf`, text, purpose, language: "config" };
  };
  const onManager = (path: string, text: string, purpose: string, mode?: number): RecipeFile => {
    return { machine: MANAGER, path, text, purpose, ...(mode && { mode }) };
  };
  const host = config(VM_HOSTS, `host-${launcher}`, vmHostConfig(options), "Tells VM jobs that they can run here.");
  return [
    config(MANAGER, "pool", managerConfig(options), "The VM pool's collector, broker and negotiator."),
    onManager(`${SCRIPTS}/vm-pool-settings`, scriptSettings(options), "Your answers, for the scripts."),
    onManager(MINT_SCRIPT, mint, `Mints guests' tokens. The one program that ${account} may run as root.`, PROGRAM),
    onManager(REVOKE_SCRIPT, revoke, "Makes the pool refuse tokens.", PROGRAM),
    onManager(SUDOERS, `${account} ALL=(root) NOPASSWD: ${MINT_SCRIPT}\n`, `Lets ${account} mint tokens.`, 0o440),
    config(ACCESS_POINTS, "flocking", flockingConfig(options), "Adds the VM pool to those that the schedd flocks to."),
    ...(platform === "linux" ? [host] : []),
  ];
}

function scriptSettings(options: VmPoolOptions): string {
  const values = {
    trust_domain: trustDomain(options),
    guest_user: GUEST_USER,
    most_tokens: String(options.batch),
    most_seconds: String(options.tokenHours * 3600),
  };
  const lines = Object.entries(values).map(([name, value]) => `${name}=${quoteWord(value)}\n`);
  return `# Written by Poolkeeper, version 1.\n${lines.join("")}`;
}
