import * as z from "zod";
import { positiveNumber, wholeNumber } from "../../pools/settings/fields";
import { DAY_MINUTES, hoursOfDay } from "../../pools/settings/hours";

const HOST = String.raw`[a-z\d]([a-z\d.-]*[a-z\d])?(:\d{1,5})?`;

const ADVANCED = { advanced: true };
const SERVED_ONLY = { askedIf: { served: true } };

const PORTS = "Give a port from 1 to 65535";

function hasValidPort(address: string): boolean {
  const port = Number(/:(\d+)\/?$/.exec(address)?.[1] ?? 1);
  return port >= 1 && port <= 65_535;
}

const upTo = (least: number, most: number) => wholeNumber(least).max(most, `Give at most ${most}`);

export const desktopOptions = z
  .strictObject({
    manager: z
      .string()
      .regex(new RegExp(`^${HOST}$`, "i"), "Give a host's name, or host:port, such as cm.example.org")
      .refine(hasValidPort, PORTS)
      .describe("The central manager of the pool that the desktops join. That is the host pool, not the VM pool.")
      .meta({ title: "Central manager", examples: ["cm.example.org"] }),
    idleMinutes: upTo(1, DAY_MINUTES)
      .default(60)
      .describe("How long keyboard and mouse must have been still before a job starts."),
    load: positiveNumber
      .max(1000, "Give at most 1000")
      .default(0.3)
      .describe("The most load from the owner's own programs, in cores, at which a job starts."),
    suspendMinutes: upTo(0, DAY_MINUTES)
      .default(10)
      .describe("How long a job stays suspended, once the owner is back, before it is vacated."),
    resumeMinutes: upTo(1, DAY_MINUTES)
      .default(5)
      .describe("A suspended job goes on when the owner has been away for so long.")
      .meta(ADVANCED),
    vacateSeconds: upTo(90, 3600)
      .default(210)
      .describe("How long a vacated guest has to power down, before it is killed. An emulated one asks for 210.")
      .meta(ADVANCED),
    hours: hoursOfDay
      .optional()
      .describe("Jobs run only within these hours, by the desktop's clock. The default is all day.")
      .meta({ examples: ["18:00-08:00"] }),
    weekends: z.boolean().default(true).describe("Let jobs run all of Saturday and Sunday, whatever the hours."),
    memoryPercent: upTo(1, 100)
      .default(50)
      .describe("The share of a desktop's memory that jobs may have. A suspended job keeps its memory."),
    ccb: z
      .boolean()
      .default(true)
      .describe("Have the desktops reached through the manager's connection broker, so that no firewall need open.")
      .meta({ ...ADVANCED, title: "CCB" }),
    served: z
      .boolean()
      .default(false)
      .describe("Have the desktops fetch their policy from poolkeeper serve-config, so that you can change it there.")
      .meta({ title: "Fetch the policy" }),
    url: z
      .string()
      .regex(
        new RegExp(String.raw`^https?://${HOST}/?$`, "i"),
        "Give a URL with only a host and a port, such as https://config.example.org:8618",
      )
      .refine(hasValidPort, PORTS)
      .optional()
      .describe("Where the desktops reach poolkeeper serve-config.")
      .meta({ ...SERVED_ONLY, title: "URL", needed: true, examples: ["https://config.example.org:8618"] }),
    insecure: z
      .boolean()
      .default(false)
      .describe("Allow a URL without TLS. Whoever can tamper with the network can then run programs as SYSTEM.")
      .meta({ ...SERVED_ONLY, ...ADVANCED }),
    refreshMinutes: upTo(5, DAY_MINUTES)
      .default(60)
      .describe("How often a desktop tries its QEMU, and reads its configuration anew.")
      .meta(ADVANCED),
  })
  .superRefine(({ url, insecure }, context) => {
    if (url === undefined || hasTls(url) || insecure) return;
    const message = 'Desktops obey this URL as SYSTEM. Give one with https, or turn on "insecure"';
    context.addIssue({ code: "custom", path: ["url"], message });
  });

export type DesktopOptions = z.output<typeof desktopOptions>;

export const hasTls = (url: string) => /^https:/i.test(url);
