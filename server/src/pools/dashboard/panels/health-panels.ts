import { sum } from "../../model/group";
import { figure } from "../../model/wording";
import type { Health } from "../figures";
import { machineLink, slotsWhere } from "./links";
import { type Content, counted, percent, ratio } from "./panel";

export function daemonsContent({ daemons, ailing, concerns }: Health): Content {
  const listed = counted(daemons, "listed daemon");
  return {
    summary: `Stale or overloaded: ${ailing.length === 0 ? "none" : figure(ailing.length)} of ${listed}.`,
    columns: ["Name", "Daemon", "Trouble"],
    lines: ailing.map(({ type, name, host, ailment }) => ({
      cells: [name, type, ailment],
      link: type === "startd" || type === "master" ? machineLink(name, host) : undefined,
    })),
    notes: concerns,
  };
}

export function versionsContent({ versions }: Health): Content {
  const all = Object.entries(versions);
  const total = sum(all, ([, daemons]) => daemons);
  const [first] = all;
  if (!first) return { summary: "No daemon gives its version." };
  if (all.length === 1) return { summary: `Every daemon runs ${first[0]}.` };
  return {
    summary: `${all.length} versions are mixed.`,
    columns: ["Version", "Daemons", "Share"],
    lines: all.map(([version, daemons]) => ({
      cells: [version, figure(daemons), percent(ratio(daemons, total))],
      share: ratio(daemons, total),
      link: slotsWhere`split(CondorVersion)[1] == ${version}`,
    })),
  };
}
