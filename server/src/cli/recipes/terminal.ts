import { createInterface, type Interface } from "node:readline";
import { UserError } from "../../text/errors";

/** One reader for all the questions, so that lines which are pasted or typed ahead are kept. */
export class Terminal {
  private reading: { reader: Interface; lines: AsyncIterator<string, unknown> } | undefined;
  private hasEnded = false;

  /** Throws on Ctrl-C and Ctrl-D. */
  async ask(prompt: string): Promise<string> {
    const { reader, lines } = (this.reading ??= this.open());
    // Lines may be left over from before the end of the input. To prompt would wait for more.
    if (!this.hasEnded) {
      reader.setPrompt(prompt);
      reader.prompt();
    }
    const line = await lines.next();
    if (line.done) throw new UserError("Nothing was written.");
    return line.value.trim();
  }

  async agrees(question: string): Promise<boolean> {
    return /^y(es)?$/i.test(await this.ask(`${question} [y/N] `));
  }

  close(): void {
    this.reading?.reader.close();
  }

  private open() {
    const reader = createInterface({ input: process.stdin, output: process.stderr });
    reader.once("close", () => (this.hasEnded = true));
    return { reader, lines: reader[Symbol.asyncIterator]() };
  }
}
