import type { ToolCall } from "../call";
import { scontrolShow } from "./scontrol-show";

/** How many of each licence are free. */
export function slurmLicences(): ToolCall<Map<string, number>> {
  return scontrolShow(
    "licenses",
    "LicenseName",
    (records) => new Map(records.map((field) => [field("LicenseName"), Number(field("Free"))])),
  );
}
