import { jobWith } from "../example";
import { aboutValue, type Line, type SubmitRule } from "../subject";
import { hasStrayText } from "./stray";

export const invalidAccount: SubmitRule = {
  code: "invalid-account",
  severity: "error",
  title: "An accounting group or user with a space in its name",
  explanation: "A job is charged to one group and one user, and `condor_submit` takes no space in the name of either.",
  example: { wrong: jobWith("accounting_group = sea ice"), right: jobWith("accounting_group = sea_ice") },
  evidence: "src/condor_utils/submit_utils.cpp, SetAccountingGroup",
  *check({ lines }) {
    for (const line of lines) {
      if (!isRefusedAccount(line) || hasStrayText(line)) continue;
      yield aboutValue(line, { message: `${line.setting.name} takes one name, without spaces.` });
    }
  },
};

export function isRefusedAccount(line: Line): boolean {
  return /^accounting_group(?:_user)?$/.test(line.command?.name ?? "") && /\S\s+\S/.test(line.value.text);
}
