import type { ConfigRule } from "../subject";
import { excludedFile } from "./excluded-file";
import { fileOrder } from "./file-order";
import { groupQuotas } from "./group-quotas";
import { keyboardIdleOnNewSlot } from "./keyboard-idle-on-new-slot";
import { leftoverFile } from "./leftover-file";
import { listReplaced } from "./list-replaced";
import { missingParentGroup } from "./missing-parent-group";
import { openAccess } from "./open-access";
import { overriddenSetting } from "./overridden-setting";
import { portRange } from "./port-range";
import { slotTypeCount } from "./slot-type-count";
import { slotTypeSyntax } from "./slot-type-syntax";
import { slotsExceedMachine } from "./slots-exceed-machine";
import { undefinedAttributeEntry } from "./undefined-attribute-entry";
import { undefinedListEntry } from "./undefined-list-entry";
import { unknownSlotResource } from "./unknown-slot-resource";
import { unlistedDefinition } from "./unlisted-definition";
import { writeIsNotDaemon } from "./write-is-not-daemon";

export const LAYOUT_RULES: readonly ConfigRule[] = [
  slotTypeSyntax,
  unknownSlotResource,
  slotsExceedMachine,
  slotTypeCount,
  keyboardIdleOnNewSlot,
  groupQuotas,
  missingParentGroup,
  undefinedListEntry,
  unlistedDefinition,
  undefinedAttributeEntry,
  listReplaced,
  openAccess,
  writeIsNotDaemon,
  portRange,
  overriddenSetting,
  leftoverFile,
  excludedFile,
  fileOrder,
];
