import { expect, it } from "vitest";
import { findSubmitCommand } from "../../../server/src/catalog/submit-commands";

it("finds a command by another of its names", () => {
  expect(findSubmitCommand("ShouldTransferFiles")?.name).toBe("should_transfer_files");
});
