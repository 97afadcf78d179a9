import { join } from "node:path";

/** Where things lie in a lab's folder. A host sees its own folder and the shared one, at these same paths. */
export const layout = {
  state: (labDir) => join(labDir, "lab.json"),
  shared: (labDir) => join(labDir, "shared"),
  host: (labDir, name) => join(labDir, "hosts", name),
  config: (host) => join(host.dir, "condor_config"),
  /** The daemons' LOCAL_DIR. */
  local: (host, ...parts) => join(host.dir, "condor", ...parts),
  /** What the master printed before it could open its log. */
  console: (host) => join(host.dir, "console"),
  signingKeys: (host) => join(host.dir, "passwords.d"),
  /** Its settings, log and keys, and the users' keys. */
  sshd: (host, ...parts) => join(host.dir, "sshd", ...parts),
  home: (host, user) => join(host.dir, "home", user),
  tokens: (host, user) => join(host.dir, "home", user, ".condor/tokens.d"),
  /** Programs that act on this host as this user. */
  launchers: (host, user) => join(host.dir, "as", user),
};
