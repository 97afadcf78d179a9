import { replaceWith } from "../../../text/finding";
import { jobWith } from "../example";
import { aboutValue, type SubmitRule } from "../subject";

interface Size {
  readonly unit: "KB" | "MB";
  /** Up to here, a bare number is too little for a real job. */
  readonly tooLittle: number;
  /** From here, it is more than any machine has. */
  readonly tooMuch: number;
}

const MEMORY: Size = { unit: "MB", tooLittle: 64, tooMuch: 32 * 1024 ** 2 };
const SIZES: Readonly<Record<string, Size>> = {
  request_memory: MEMORY,
  retry_request_memory: MEMORY,
  vm_memory: { ...MEMORY, tooLittle: 16 },
  gpus_minimum_memory: { ...MEMORY, tooLittle: 256 },
  request_disk: { unit: "KB", tooLittle: 8192, tooMuch: 1024 ** 4 },
};

export const implausibleUnit: SubmitRule = {
  code: "implausible-unit",
  severity: "warning",
  title: "A size that seems to be in another unit",
  explanation:
    "A bare number is megabytes of memory, but kilobytes of disk. A job that asks for too little is put on hold " +
    "when it outgrows its slot, and one that asks for too much never starts. Write the unit: `8GB`.",
  example: { wrong: jobWith("request_memory = 8"), right: jobWith("request_memory = 8GB") },
  *check({ lines }) {
    for (const line of lines) {
      const size = SIZES[line.command?.name ?? ""];
      if (!size || !/^\d*\.?\d+$/.test(line.value.text)) continue;
      const { text } = line.value;
      const amount = Number(text);
      const meaning = `Without a unit, ${line.setting.name} = ${text} means ${text} ${size.unit}`;
      if (amount >= size.tooMuch) {
        yield aboutValue(line, { message: `${meaning}, which no machine has. Write the size with its unit.` });
      } else if (amount > 0 && amount <= size.tooLittle) {
        const likely = text + (amount > 256 ? "MB" : "GB");
        // A macro that holds the number may be used elsewhere too.
        const fix = line.setting.statement.value.text === text ? replaceWith(likely) : undefined;
        yield aboutValue(line, {
          message: `${meaning}. Write ${likely}, or ${text}${size.unit} if that is meant.`,
          fix,
        });
      }
    }
  },
};
