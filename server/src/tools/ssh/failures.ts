import { lastWords, ToolError } from "../tool-error";

const SYMPTOMS: readonly (readonly [RegExp, (host: string) => string])[] = [
  [
    /IDENTIFICATION HAS CHANGED|has changed and you have requested|REVOKED HOST KEY/,
    (host) =>
      `The host key of ${host} has changed, which may mean an attack. Ask its administrator for the new fingerprint, ` +
      `then run "ssh ${host}" in a terminal, which says how to remove the old key.`,
  ],
  [/Host key verification failed/, unknownHostKey],
  [
    /Session open refused by peer/,
    (host) =>
      `${host} allows too few sessions on one connection. Use a key in ssh-agent, or have MaxSessions raised to 10.`,
  ],
  [
    /ssh_askpass: exec/,
    () =>
      "ssh could not run the program that relays its prompts. Set XDG_RUNTIME_DIR to a folder that allows programs.",
  ],
  [
    /Permission denied \(|Too many authentication failures/,
    (host) => `${host} refused the ssh login. Check the user name, and your key or password, with "ssh ${host}".`,
  ],
  [/Could not resolve hostname/, (host) => `ssh cannot resolve ${host}. Check its spelling, DNS and your ssh config.`],
  [
    /connect to host|Connection (closed|reset|timed out)|kex_exchange_identification/,
    (host) =>
      `ssh cannot connect to ${host}. Check that it is up and runs sshd, and whether you need a VPN or a jump host.`,
  ],
  [
    /bad configuration option|Bad owner or permissions/i,
    () => "ssh rejects its configuration. Mend the file that it names.",
  ],
];

export function unknownHostKey(host: string): string {
  return (
    `A host key on the way to ${host} is not known, and Poolkeeper accepts none for you. Run "ssh ${host}" in a ` +
    "terminal, and accept the key if its fingerprint is the one that the host's administrator gives."
  );
}

/** Why ssh ended before it reached a shell. No tool has run by then. */
export function loginFailure(host: string, stderr: string): ToolError {
  const explain = SYMPTOMS.find(([pattern]) => pattern.test(stderr))?.[1];
  const cause = explain?.(host) ?? `ssh reached no shell on ${host}. Check that "ssh ${host} sh -c true" succeeds.`;
  const words = lastWords(stderr);
  return new ToolError("no-login", words === "" ? cause : `${cause}\nssh said: ${words}`);
}
