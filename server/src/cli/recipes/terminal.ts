import { createInterface, type Interface } from "node:readline";
import { UserError } from "../../text/errors";

/** One reader for all the questions, so that lines which are pasted or typed ahead are kept. */
export class Terminal {
  private reading: { reader: Interface; lines: AsyncIterator<string, unknown> } | undefined;

  /** Throws on Ctrl-C and Ctrl-D. */
  async ask(prompt: string): Promise<string> {
    const { reader, lines } = (this.reading ??= open());
    reader.setPrompt(prompt);
    reader.prompt();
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
}

function open() {
  const reader = createInterface({ input: process.stdin, output: process.stderr });
  return { reader, lines: reader[Symbol.asyncIterator]() };
}
