import { chromium } from "playwright-core";
import { ensureChromium } from "../setup/editor.mjs";

const OFFLINE = [
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/** A blank page of a new headless browser that is logged in to a code-server and can reach nothing else. */
export async function openBrowser({ url, password }) {
  const browser = await chromium.launch({
    executablePath: await ensureChromium(),
    args: ["--disable-gpu", ...OFFLINE],
  });
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.request.post(new URL("login", url).href, { form: { password }, maxRedirects: 0 });
    return { page, close: () => browser.close() };
  } catch (error) {
    await browser.close();
    throw error;
  }
}
