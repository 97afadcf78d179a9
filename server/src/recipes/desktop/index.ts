import type { Recipe } from "../recipe";
import { desktopFiles } from "./files";
import { desktopInstructions, desktopNotes } from "./instructions";
import { desktopOptions } from "./options";

export const desktopsRecipe: Recipe<typeof desktopOptions> = {
  name: "desktops",
  title: "Windows desktops",
  summary: "Installs HTCondor and QEMU on desktops, which run jobs while their owners are away.",
  options: desktopOptions,
  make: (options) => ({
    files: desktopFiles(options),
    instructions: desktopInstructions(options),
    notes: desktopNotes(options),
  }),
};
