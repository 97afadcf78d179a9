import type { Instruction } from "../recipe";
import { QEMU_ACCELERATOR } from "../vm/names";
import { CONFIG_SERVER, DESKTOPS, identityOf, MANAGER, SERVED_FOLDER } from "./files";
import { type DesktopOptions, hasTls } from "./options";

const INSTALL = String.raw`powershell.exe -NoProfile -ExecutionPolicy Bypass -File .\install.ps1 -CondorMsi .\condor.msi -QemuInstaller .\qemu-setup.exe -TokenFile \\SERVER\SHARE\desktops.token`;

export function desktopInstructions(options: DesktopOptions): Instruction[] {
  const rights = "-authz ADVERTISE_STARTD -authz ADVERTISE_MASTER";
  return [
    {
      machine: MANAGER,
      purpose:
        "As root, make the desktops' token. Move it to a share that only the desktops' computer accounts can read, " +
        "and never into this folder.",
      commands: [
        "condor_reconfig",
        `(umask 077 && condor_token_create -identity ${identityOf(options)} ${rights} > desktops.token)`,
      ],
    },
    ...(options.url === undefined ? [] : [serving(options.url)]),
    {
      machine: DESKTOPS,
      purpose:
        "Put HTCondor's installer and QEMU's in the folder, and have your deployment tool run this within it, as " +
        "SYSTEM or an administrator. Exit status 0 is done, and 3010 is done once Windows has restarted.",
      commands: [INSTALL],
    },
    {
      machine: MANAGER,
      purpose: "See the desktops that have joined. Those that say whpx can run guests.",
      commands: [`condor_status -constraint 'OpSys == "WINDOWS"' -af Machine State KeyboardIdle ${QEMU_ACCELERATOR}`],
    },
  ];
}

function serving(url: string): Instruction {
  const port = /^\w+:\/\/[^/:]+:(\d+)/.exec(url)?.[1] ?? (hasTls(url) ? "443" : "80");
  const security = hasTls(url) ? "--cert CERTIFICATE.pem --key KEY.pem" : "--insecure";
  const trust = hasTls(url) ? " The desktops must trust the certificate, and it must name the URL's host." : "";
  return {
    machine: CONFIG_SERVER,
    purpose: `Keep this running. A desktop's own lines go in ${SERVED_FOLDER}/hosts/NAME.conf.${trust}`,
    commands: [`poolkeeper serve-config ${SERVED_FOLDER} --bind 0.0.0.0 --port ${port} ${security}`],
  };
}

export function desktopNotes({ url }: DesktopOptions): string[] {
  const exposed = "The policy is fetched without TLS. Whoever can tamper with the network can run programs as SYSTEM.";
  return [
    "These files have never run on Windows itself. Try them on one desktop first.",
    "A desktop's administrator can read its token, and with it join a machine to the pool and receive jobs.",
    ...(url === undefined || hasTls(url) ? [] : [exposed]),
  ];
}
