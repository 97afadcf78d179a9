import { hasUnknown } from "../../macro/unknown";
import type { Difference } from "./model";
import { type Prospect, tidy } from "./prospects";
import { whomToRestart } from "./restart";

type Verdict = Pick<Difference, "kind" | "needs" | "remark">;

/** Nothing, if the daemon and the tree agree on the knob. */
export function judge(prospect: Prospect): Verdict | undefined {
  const { name, running, kept, raw, value, sure } = prospect;
  if (tidy(value) === tidy(running?.value)) return undefined;
  const sameText = tidy(raw) === tidy(running?.raw);
  // The same text with $ENV() or $RANDOM_INTEGER() in it is no drift. A macro in it that differs is listed by itself.
  if (sameText && hasUnknown(value)) return undefined;
  if (kept && !sameText) return judgeKept(prospect);
  if (!sure && !sameText) return { kind: "unknown", remark: "Cannot tell: it depends on something that was not read." };

  const whom = whomToRestart(name);
  const cause = sameText ? "It follows from other knobs. " : "";
  return whom === undefined
    ? { kind: "changed", needs: "reconfig", remark: `${cause}Needs a reconfig.` }
    : { kind: "changed", needs: "restart", remark: `${cause}Needs a RESTART of ${whom}: a reconfig is not enough.` };
}

function judgeKept({ kept, setAt }: Prospect): Verdict | undefined {
  if (kept === "administrator")
    return { kind: "overridden", remark: "Set with condor_config_val -set or -rset, which wins over the files." };
  if (kept === "environment") {
    return setAt
      ? { kind: "overridden", remark: "Set in the daemon's environment, which wins over the files." }
      : { kind: "outside", remark: "Only the daemon has it, from its environment." };
  }
  if (kept === "file") {
    return setAt
      ? { kind: "unknown", remark: "Cannot tell: the daemon has it from outside the tree, which may be read later." }
      : { kind: "outside", remark: "Only the daemon has it, from outside the tree." };
  }
  // HTCondor detects some values again after it has read the files.
  return setAt ? { kind: "unknown", remark: "Cannot tell: the daemon detected it, and may do so again." } : undefined;
}
