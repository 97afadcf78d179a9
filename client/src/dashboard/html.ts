import { randomBytes } from "node:crypto";
import { Uri, type Webview } from "vscode";

/** An empty page that may run its own script and use its own style sheet, and load nothing else. */
export function pageHtml(webview: Webview, folder: Uri): string {
  const nonce = randomBytes(16).toString("hex");
  const source = (file: string) => webview.asWebviewUri(Uri.joinPath(folder, file)).toString();
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src 'nonce-${nonce}'`,
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Dashboard</title>
    <link rel="stylesheet" nonce="${nonce}" href="${source("dashboard.css")}">
  </head>
  <body>
    <script nonce="${nonce}" src="${source("dashboard.js")}"></script>
  </body>
</html>`;
}
