import type { Listing } from "../../../pools/federation/belongs-to";
import type { Pool } from "../../../pools/pool";
import { someOf } from "../../../text/wording";
import type { Branch, TreeNode } from "./branch";
import { messageNode } from "./readings";

/** A pool that is known only from what it forwards to a meta collector. */
export function memberNode(collector: string, description: string, branch?: () => Branch): TreeNode {
  return {
    kind: "group",
    status: "ok",
    label: collector,
    description,
    tooltip: `The pool of the collector ${collector}, which forwards its ads here. Add it to the settings to name it.`,
    branch,
    expanded: true,
  };
}

/** Says where the queues went that a collector lists, and that other pools show. */
export function elsewhereNode(schedds: readonly Listing[], { settings }: Pool): TreeNode | undefined {
  if (schedds.length === 0) return undefined;
  const pools = someOf([...new Set(schedds.flatMap(({ shownBy }) => shownBy?.name ?? []))]);
  const names = someOf(schedds.map(({ name }) => name));
  const what = settings.meta ? "Forwarded queues" : "Jobs that flock here";
  return messageNode("ok", `${what} are under ${pools}.\nA job is listed once, where it was submitted: ${names}.`);
}
