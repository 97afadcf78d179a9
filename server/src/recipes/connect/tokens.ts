import type { Grant } from "./grants";

const DAY_SECONDS = 24 * 3600;

/** What it is called on its way from the issuer to its holder. */
const tokenFile = ({ issuer, holder, host }: Grant) => `${issuer}-for-${holder ?? "daemons"}-on-${host}.token`;

/** As root on the issuer's manager. The token goes straight into a file that only root can read. */
export function createCommand(grant: Grant, days: number | undefined): string {
  const { user, domain = "$(condor_config_val UID_DOMAIN)", rights } = grant;
  const limits = [...rights.map((right) => `-authz ${right}`), ...(days ? [`-lifetime ${days * DAY_SECONDS}`] : [])];
  return `(umask 077 && condor_token_create -key POOL -identity "${user}@${domain}" ${limits.join(" ")} >${tokenFile(grant)})`;
}

/** As root on the holder's host. A user's token is written by that user, so no link in their home can mislead root. */
export function installCommand(grant: Grant): string {
  const [file, name] = [tokenFile(grant), `poolkeeper-${grant.issuer}`];
  const install =
    grant.holder === undefined
      ? `install -D -m 600 ${file} "$(condor_config_val SEC_TOKEN_SYSTEM_DIRECTORY)/${name}"`
      : `runuser -u ${grant.holder} -- sh -c 'umask 077 && mkdir -p ~/.condor/tokens.d && cat >~/.condor/tokens.d/${name}' <${file}`;
  return `${install} && rm ${file}`;
}
