import { createInterface } from "node:readline";

/** Only "y" or "yes" is consent. Ctrl-C and Ctrl-D are not. */
export function confirm(question: string, signal: AbortSignal): Promise<boolean> {
  return new Promise((resolve) => {
    const terminal = createInterface({ input: process.stdin, output: process.stderr, signal });
    terminal.on("close", () => resolve(false));
    terminal.question(`${question} [y/N] `, (answer) => {
      resolve(/^y(es)?$/i.test(answer.trim()));
      terminal.close();
    });
  });
}
