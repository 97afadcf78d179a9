/** What Submit VM Job asks, and the order that its answers make. */
import type { Pool } from "../../../pools/pool";
import { type Vm, vmSchema } from "../../../pools/settings/vm";
import type { Fleet } from "../../../provision/vm/fleet";
import { checkOrder, type Order } from "../../../provision/vm/submit/order";
import { UserError } from "../../../text/errors";
import { parseMebibytes } from "../../../text/mebibytes";
import { VM_DESTINATION, type VmAnswers, type VmQuestion } from "../../protocol";

export interface Destination {
  readonly id: string;
  readonly pool: Pool;
  readonly fleet?: Fleet;
  /** Of a pool, as far as they are known. */
  readonly schedds: readonly string[];
}

type Caption = NonNullable<VmQuestion["captions"]>[string];
type Way = Pick<Vm, "launcher" | "platform" | "emulate">;

/** Stands in until the image has been asked for. */
const EXAMPLE_IMAGE = "/srv/images/guest.qcow2";
const EMULATING = "Very slow on a host with no hypervisor";

const way = (
  launcher: Vm["launcher"],
  platform: Vm["platform"],
  emulate: boolean,
  label: string,
  description: string,
) => [wayName({ launcher, platform, emulate }), { launcher, platform, emulate, label, description }] as const;

const WAYS: Readonly<Record<string, Way & Caption>> = Object.fromEntries([
  way("qemu", "linux", false, "QEMU on Linux", "An ordinary job, with KVM"),
  way("qemu", "windows", false, "QEMU on Windows", "An ordinary job, with the Windows Hypervisor Platform"),
  way("vm", "linux", false, "The vm universe", "KVM through libvirt, on Linux"),
  way("qemu", "linux", true, "QEMU on Linux, emulating if need be", EMULATING),
  way("qemu", "windows", true, "QEMU on Windows, emulating if need be", EMULATING),
  way("vmware", "linux", false, "VMware on Linux", "Only for HTCondor before 9.12"),
  way("vmware", "windows", false, "VMware on Windows", "Only for HTCondor before 9.12"),
]);

const NETWORKS: Record<Vm["network"], Caption> = {
  nat: { label: "NAT", description: "It can call out, and nothing can call in" },
  bridge: { label: "Bridge", description: "An address on the host's network. Not with QEMU" },
  none: { label: "None", description: "Cut off. Not for a fleet" },
};

function wayName({ launcher, platform, emulate }: Way): string {
  return `${launcher} ${platform}${emulate ? " emulated" : ""}`;
}

const among = (captions: Readonly<Record<string, Caption>>) => ({ choices: Object.keys(captions), captions });

export function destinationQuestion(all: readonly Destination[], answers: VmAnswers): VmQuestion {
  const captionOf = ({ pool, fleet }: Destination): Caption =>
    fleet
      ? { label: `Fleet ${fleet.settings.name}`, description: `Guests on ${pool.name} that join ${fleet.vmPool.name}` }
      : { label: `Pool ${pool.name}`, description: "Plain VM jobs, which join nothing" };
  return {
    key: VM_DESTINATION,
    title: "Pool or Fleet",
    description: "Where the VM jobs go. A read-only pool is not listed.",
    text: answers[VM_DESTINATION] ?? "",
    ...among(Object.fromEntries(all.map((each) => [each.id, captionOf(each)]))),
  };
}

/** Each has its answer, or else the default, which is the fleet's if there is one. */
export function questionsFor({ pool, fleet, schedds }: Destination, answers: VmAnswers): VmQuestion[] {
  const usual = fleet?.settings ?? { ...vmSchema.parse({ image: EXAMPLE_IMAGE }), image: "" };
  const host = pool.settings.ssh ?? "this machine";
  const schedd = { key: "schedd", title: "Schedd", description: "It holds the jobs.", text: "", choices: schedds };
  const questions: VmQuestion[] = [
    ...(schedds.length > 1 ? [schedd] : []),
    { key: "launcher", title: "Launcher", description: "How a host runs it.", text: wayName(usual), ...among(WAYS) },
    {
      key: "image",
      title: "Image",
      description: `The path of a bootable disk on ${host}, which is checked there. Build Guest Image makes one.`,
      text: usual.image,
      example: EXAMPLE_IMAGE,
    },
    {
      key: "memory",
      title: "Memory",
      description: "Of each guest: MiB, or a size such as 4G.",
      text: `${usual.memoryMiB}`,
    },
    { key: "cores", title: "Cores", description: "Of each guest.", text: `${usual.cores}` },
    {
      key: "network",
      title: "Network",
      description: "What a guest can reach.",
      text: usual.network,
      ...among(NETWORKS),
    },
    {
      key: "count",
      title: "Count",
      description: fleet ? "How many guests. They are fed to the queue under the fleet's caps." : "How many VM jobs.",
      text: "1",
    },
  ];
  return questions.map((question) => ({ ...question, text: answers[question.key]?.trim() ?? question.text }));
}

/** Throws the cause and the cure. Only the answers up to `last` count, so that none is refused for a later one. */
export function orderOf(destination: Destination, answers: VmAnswers, last = "count"): Order {
  const { pool, fleet } = destination;
  const questions = questionsFor(destination, answers);
  const given = questions.slice(0, questions.findIndex(({ key }) => key === last) + 1);
  const unchosen = given.find(({ choices, text }) => choices && !choices.includes(text));
  if (unchosen) throw new UserError(`Choose the ${unchosen.title.toLowerCase()} from its list.`);
  const text = Object.fromEntries(given.map(({ key, text }) => [key, text]));

  const { launcher, platform, emulate } = WAYS[text.launcher ?? ""] ?? {};
  const { data: vm, error } = vmSchema.safeParse({
    ...{ launcher, platform, emulate, network: text.network, requirements: fleet?.settings.requirements },
    image: text.image ?? EXAMPLE_IMAGE,
    memoryMiB: text.memory === undefined ? undefined : memoryOf(text.memory),
    cores: text.cores === undefined ? undefined : numberOf(text.cores),
  });
  if (error) throw new UserError(error.issues.map(({ message }) => `${message}.`).join(" "));
  const order = { vm, count: numberOf(text.count ?? "1"), to: fleet ?? { pool, schedd: text.schedd } };
  checkOrder(order, fleet !== undefined);
  return order;
}

function memoryOf(text: string): number {
  const mebibytes = parseMebibytes(text);
  if (mebibytes === undefined) throw new UserError("Give MiB, or a size such as 4G.");
  return mebibytes;
}

function numberOf(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new UserError("Give a whole number of 1 or more.");
  return Number(text);
}
