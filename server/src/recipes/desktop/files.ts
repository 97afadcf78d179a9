import type { RecipeFile } from "../recipe";
import { QEMU_ACCELERATOR, QEMU_PATH } from "../vm/names";
import type { DesktopOptions } from "./options";
import { desktopPolicy } from "./policy";
import common from "./scripts/common.ps1";
import install from "./scripts/install.ps1";
import refresh from "./scripts/refresh.ps1";

export const DESKTOPS = "desktops";
export const MANAGER = "central-manager";
export const CONFIG_SERVER = "config-server";
export const SERVED_FOLDER = "/etc/poolkeeper/desktops";

export const identityOf = ({ manager }: DesktopOptions) => `desktop@${manager.replace(/:\d+$/, "")}`;

export function desktopFiles(options: DesktopOptions): RecipeFile[] {
  const { url } = options;
  const policy = desktopPolicy(options);
  const packaged = (path: string, text: string, purpose: string) => ({ machine: DESKTOPS, path, text, purpose });
  const config = (file: RecipeFile): RecipeFile => ({ ...file, language: "config" });

  const own = `${membership(options)}\n${url === undefined ? policy : fetching(url)}`;
  const files = [
    packaged("install.ps1", install, "Installs HTCondor and QEMU, and turns on the hypervisor."),
    packaged("refresh.ps1", refresh, "Advertises what QEMU can do, and has the configuration read anew."),
    packaged("common.ps1", common, "What the scripts share."),
    packaged("settings.json", scriptSettings(options), "Your answers, for the scripts."),
    config(packaged("desktop.conf", own, `The desktop's pool, and ${url ? "where it fetches " : ""}its policy.`)),
    config({
      machine: MANAGER,
      path: "/etc/condor/config.d/99-poolkeeper-desktops.conf",
      text: admission(options),
      purpose: "Lets the desktops' token advertise them.",
    }),
  ];
  if (url === undefined) return files;
  const purpose = "The policy that every desktop fetches.";
  return [
    ...files,
    config(packaged("until-fetched.conf", policy, "The policy, until a desktop first reaches the server.")),
    config({ machine: CONFIG_SERVER, path: `${SERVED_FOLDER}/base.conf`, text: policy, purpose }),
  ];
}

function membership({ manager, ccb }: DesktopOptions): string {
  const broker = `
CCB_ADDRESS = $(COLLECTOR_HOST)
# So that condor_kbdd reaches the startd directly.
PRIVATE_NETWORK_NAME = $(FULL_HOSTNAME)
`;
  return `# This desktop's place in the pool. Written by Poolkeeper, version 1. install.ps1 replaces it.
# An upgrade keeps the first installer's answers, whatever it is told, so they are repeated here.
CONDOR_HOST = ${manager}
# A service cannot see the keyboard. KBDD has condor_kbdd start in each user's session, and tell the startd.
DAEMON_LIST = MASTER STARTD KBDD
${ccb ? broker : ""}`;
}

function fetching(url: string): string {
  const address = `${url.replace(/\/$/, "")}/$(FULL_HOSTNAME)`;
  return `# The master fetches when it starts and at each condor_reconfig. Every other program reads the copy that it left.
# With no copy and no server, HTCondor would not start, so install.ps1 leaves a first one.
include command : $(LIBEXEC)/condor_urlfetch -$(SUBSYSTEM) ${address} $(LOCAL_DIR)/poolkeeper/fetched.conf
`;
}

function admission(options: DesktopOptions): string {
  const allow = (knob: string) => `${knob} = $(${knob}) $(ALLOW_DAEMON) ${identityOf(options)}`;
  return `# Desktops may advertise themselves, and nothing more. Written by Poolkeeper, version 1.
${allow("ALLOW_ADVERTISE_STARTD")}
${allow("ALLOW_ADVERTISE_MASTER")}
`;
}

function scriptSettings({ manager, url, refreshMinutes }: DesktopOptions): string {
  const attributes = { pathAttribute: QEMU_PATH, acceleratorAttribute: QEMU_ACCELERATOR };
  const settings = { version: 1, manager, served: url !== undefined, refreshMinutes, ...attributes };
  return `${JSON.stringify(settings, undefined, 2)}\n`;
}
