import { keyCommands } from "../new-collector";
import type { Instruction } from "../recipe";
import { ACCESS_POINTS, MANAGER, REVOKE_SCRIPT, SUDOERS, VM_HOSTS } from "./files";
import { FLOCK_USER, KEYS, READER_USER, trustDomain } from "./manager-conf";
import { MINT_SCRIPT } from "./names";
import type { VmPoolOptions } from "./options";

export function vmPoolInstructions(options: VmPoolOptions): Instruction[] {
  const { account, manager } = options;
  const token = (user: string, rights: string) =>
    `(umask 077 && condor_token_create -key POOL -identity ${user}@${trustDomain(options)} ${rights} >${user}.token)`;
  const place = `vm-pool-${manager}`;
  return [
    {
      machine: MANAGER,
      purpose: `Install HTCondor and sudo. As root, check that ${account} exists, make the pool's key unless there is one, and make the two lasting tokens.`,
      commands: [
        `id ${account}`,
        `visudo --check --file=${SUDOERS}`,
        ...keyCommands(KEYS),
        token(FLOCK_USER, "-authz ADVERTISE_SCHEDD -authz READ"),
        token(READER_USER, "-authz READ"),
      ],
    },
    {
      machine: ACCESS_POINTS,
      purpose: `Bring ${FLOCK_USER}.token and ${READER_USER}.token here with scp, and delete them on the manager when every access point has them. As root, give one to the schedd. The other is for ${account}, and needed only where the controller runs.`,
      commands: [
        `install -D -m 600 ${FLOCK_USER}.token "$(condor_config_val SEC_TOKEN_SYSTEM_DIRECTORY)/${place}"`,
        `runuser -u ${account} -- sh -c 'umask 077 && mkdir -p ~/.condor/tokens.d && cat >~/.condor/tokens.d/${place}' <${READER_USER}.token`,
        `rm ${FLOCK_USER}.token ${READER_USER}.token`,
      ],
    },
    {
      machine: MANAGER,
      purpose: "Start the pool. The access points and the guests must reach its port 9618.",
      commands: ["systemctl enable condor", "systemctl restart condor"],
    },
    { machine: ACCESS_POINTS, purpose: "Have the schedd read its new file.", commands: ["condor_reconfig"] },
    ...(options.platform === "linux" ? [hostInstruction(options)] : []),
    {
      machine: ACCESS_POINTS,
      purpose: `Give ${account} an ssh key for the manager. Then check, as ${account}, that it can read the pool and mint a token.`,
      commands: [
        `condor_status -pool ${manager} -collector`,
        `ssh -o BatchMode=yes ${account}@${manager} sudo -n ${MINT_SCRIPT} 1 1 >/dev/null`,
      ],
    },
  ];
}

function hostInstruction({ launcher, qemu, emulate, account }: VmPoolOptions): Instruction {
  if (launcher === "vm") {
    return {
      machine: VM_HOSTS,
      purpose:
        "Install QEMU, libvirt and condor-vm-gahp, and start libvirt's NAT network. The startd looks for a hypervisor only as it starts. This restart waits for the machine's jobs to end.",
      commands: [
        "virsh net-autostart default",
        "virsh net-list --name | grep -qx default || virsh net-start default",
        "condor_restart -peaceful -daemon startd",
      ],
    };
  }
  return {
    machine: VM_HOSTS,
    purpose: emulate
      ? "Install QEMU, and have HTCondor read its new file."
      : `Install QEMU, let ${account} use KVM, and have HTCondor read its new file. Where jobs run as a slot user, name that user instead.`,
    commands: [`${qemu} --version`, ...(emulate ? [] : [`usermod -aG kvm ${account}`]), "condor_reconfig"],
  };
}

export function vmPoolNotes({ manager, platform }: VmPoolOptions): string[] {
  return [
    `${manager} becomes the manager of a new pool. Do not use a host that is in another.`,
    "Whoever administers a host can read the token of a guest on it. Until it expires, they can join the VM pool and receive flocked jobs, with their files and credentials. Flock only from schedds whose jobs may be seen so.",
    `To refuse every guest's token that has been minted so far, run \`${REVOKE_SCRIPT} guest\` as root on the manager.`,
    "Guests must reach the manager and the access points. Nothing needs to reach the guests.",
    ...(platform === "windows" ? ["The recipe `desktops` sets up the Windows hosts."] : []),
  ];
}
