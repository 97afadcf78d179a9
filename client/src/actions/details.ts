import { type Disposable, type OutputChannel, window } from "vscode";

/** The place for what is too long for a dialog or a notification. */
export class Details implements Disposable {
  private channel: OutputChannel | undefined;

  show(lines: readonly string[]): void {
    this.channel ??= window.createOutputChannel("Poolkeeper Actions");
    this.channel.replace(`${lines.join("\n")}\n`);
    this.channel.show(true);
  }

  dispose(): void {
    this.channel?.dispose();
  }
}
