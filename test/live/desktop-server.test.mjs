// poolkeeper serve-config, asked by the real condor_urlfetch.
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { capture, output } from "../setup/command.mjs";
import { orSkip } from "../setup/or-skip.mjs";
import { ensureReferenceTools } from "../setup/reference.mjs";
import { Unavailable } from "../setup/unavailable.mjs";
import { poolkeeper } from "../support/command.ts";
import { desktopFiles, serveConfig } from "../support/desktops.mjs";
import { temporaryFolder } from "../support/temporary-folder.ts";

const BASE = "MAXJOBRETIREMENTTIME = 1\n";
const OWN = "START = false\n";
const BROKEN = "START = (KeyboardIdle >\n";
const UNANSWERED = "Server returned nothing";

let prefix;
beforeEach(async (context) => {
  prefix = await orSkip(context, ensureReferenceTools());
});

function site(files) {
  const home = temporaryFolder({ "outside.conf": "SECRET = 1\n" });
  const at = (name) => join(home, "served", name);
  const save = (name, text) => writeFileSync(at(name), text);
  mkdirSync(at("hosts"), { recursive: true });
  for (const [name, text] of Object.entries(files)) save(name, text);

  /** The settings that a desktop's first fetch gives, or its complaint. `through` is a command that runs it. */
  async function lines(url, through = []) {
    const fetch = [join(prefix, "libexec/condor/condor_urlfetch"), "-MASTER", url, join(temporaryFolder(), "cache")];
    const [program, ...args] = [...through, ...fetch];
    const { status, stdout, stderr } = await capture(program, args, { env: { PATH: process.env.PATH } });
    return status === 0 ? stdout.replace(/^(#.*)?\n/gm, "") : stderr;
  }
  return { home, at, save, lines };
}

/** No option or variable gives condor_urlfetch a certificate, so this replaces its store, in a private mount namespace. */
async function trusting(cert) {
  const mount = 'mount --bind "$1" "$2" && shift 2 && exec "$@"';
  const args = ["-rm", "sh", "-c", mount, "sh", cert, join(prefix, "ssl/cacert.pem")];
  await output("unshare", [...args, "true"]).catch((cause) => {
    throw new Unavailable("Trusting a test certificate takes unshare, and user namespaces.", { cause });
  });
  return ["unshare", ...args];
}

/** All that comes back for these bytes. */
async function exchange(port, request) {
  const socket = connect(port, "127.0.0.1");
  let answer = "";
  socket.on("data", (data) => (answer += data)).write(request);
  // A reset is as much a dropped connection as an orderly close.
  await once(socket, "close").catch(() => undefined);
  return answer;
}

test("a host gets the base, and then its own file, however that was named and saved", async () => {
  const { home, lines } = site({
    "base.conf": BASE,
    "hosts/PC1.conf": Buffer.from("\uFEFFSTART = false\r\n", "utf16le"),
    "hosts/pc1.annex.test.conf": "START = true",
  });
  const { url, logged, stop } = await serveConfig(home);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect(await lines(`${url}/pc1.lab.test`)).toBe(BASE + OWN);
  expect(await lines(`${url}/PC1.Annex.test`)).toBe(`${BASE}START = true\n`);
  expect(await lines(`${url}/pc2.lab.test`)).toBe(BASE);
  await logged(/127\.0\.0\.1 asked for \/pc1\.lab\.test, and got base\.conf and hosts\/PC1\.conf\./);
  expect(await stop()).toBe(0);
});

test("a broken edit leaves the last good files in service, across a restart", async () => {
  const { home, at, save, lines } = site({ "base.conf": BASE, "hosts/pc1.conf": OWN, "hosts/pc2.conf": OWN });
  const first = await serveConfig(home);
  expect(await lines(`${first.url}/pc1`)).toBe(BASE + OWN);
  save("hosts/pc1.conf", `# Oops.\n${BROKEN}`);
  expect(await lines(`${first.url}/pc1`)).toBe(BASE + OWN);
  await first.logged(/hosts\/pc1\.conf is refused.*\n {2}hosts\/pc1\.conf:2: /);
  await first.logged(/got the last good base\.conf and hosts\/pc1\.conf/);
  await first.stop();

  save("base.conf", "");
  const { url } = await serveConfig(home);
  const all = () => Promise.all(["pc1", "pc2", "pc3"].map((host) => lines(`${url}/${host}`)));
  expect(await all()).toEqual([BASE + OWN, BASE + OWN, BASE]);

  save("base.conf", "KILL = true\n");
  rmSync(at("hosts/pc1.conf"));
  expect(await all()).toEqual(["KILL = true\n", `KILL = true\n${OWN}`, "KILL = true\n"]);
  save("hosts/pc1.conf", BROKEN);
  expect(await lines(`${url}/pc1`)).toContain(UNANSWERED);
});

test("what has never passed gets no answer, and not the base alone either", async () => {
  const bad = {
    broken: BROKEN,
    empty: "",
    damaged: "A = 1\0\0\n",
    twin: OWN,
    including: "include : ../outside.conf\n",
  };
  const files = Object.entries({ ...bad, TWIN: OWN }).map(([name, text]) => [`hosts/${name}.conf`, text]);
  const { home, at, lines } = site({ "base.conf": BASE, ...Object.fromEntries(files) });
  symlinkSync(join(home, "outside.conf"), at("hosts/link.conf"));
  symlinkSync(join(home, "nothing"), at("hosts/dangling.conf"));
  const { url } = await serveConfig(home);

  const answers = await Promise.all([...Object.keys(bad), "link", "dangling"].map((host) => lines(`${url}/${host}`)));
  for (const answer of answers) expect(answer).toContain(UNANSWERED);
  rmSync(at("hosts"), { recursive: true });
  symlinkSync(home, at("hosts"));
  expect(await lines(`${url}/outside`)).toContain(UNANSWERED);
});

test("a warning is logged, and with --strict refused", async () => {
  const { home, lines } = site({ "base.conf": "MAXJOBRETIRMENTTIME = 1\n" });
  const lenient = await serveConfig(home);
  expect(await lines(lenient.url)).toBe("MAXJOBRETIRMENTTIME = 1\n");
  await lenient.logged(/with warnings\.\n {2}base\.conf:1: .*\[misspelt-knob\]/);
  expect(await lines((await serveConfig(home, "--strict")).url)).toContain(UNANSWERED);
});

test("a hostile name or a malformed request gets not one byte", async () => {
  const { home, lines } = site({ "base.conf": BASE });
  const { url, port } = await serveConfig(home);
  for (const name of ["..%2f..%2foutside", "..\\..\\outside", "a%00", "a/b", "a?b", "a".repeat(300)])
    expect(await lines(`${url}/${name}`), name).toContain(UNANSWERED);

  const requests = [
    "GET /../../outside HTTP/1.1\r\nHost: x\r\n\r\n",
    "GET /%2e%2e/outside HTTP/1.1\r\nHost: x\r\n\r\n",
    "GET /.. HTTP/1.1\r\n\r\n",
    "nonsense\r\n\r\n",
    "HEAD /pc1 HTTP/1.1\r\nHost: x\r\n\r\n",
    "POST /pc1 HTTP/1.1\r\nHost: x\r\n\r\n",
    "GET /pc1 HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\n\r\n",
    "GET /pc1 HTTP/1.1\r\nHost: x\r\nExpect: more\r\n\r\n",
    `GET /pc1 HTTP/1.1\r\nHost: ${"x".repeat(20_000)}\r\n\r\n`,
  ];
  for (const request of requests) expect(await exchange(port, request), request.slice(0, 50)).toBe("");
  expect(await exchange(port, "GET /pc1 HTTP/1.1\r\n\r\n")).toMatch(/^HTTP\/1.1 200 /);
});

test("over TLS, condor_urlfetch takes only a certificate that it trusts, for the name that it asked", async (context) => {
  const { home, lines } = site({ "base.conf": BASE });
  const [cert, key] = [join(home, "cert.pem"), join(home, "key.pem")];
  const subject = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"];
  const make = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-out", cert, "-keyout", key, ...subject];
  await output(join(prefix, "bin/openssl"), make);
  const { url, port } = await serveConfig(home, "--cert", cert, "--key", key);

  const trust = await orSkip(context, trusting(cert));
  expect(await lines(`${url}/pc1`, trust)).toBe(BASE);
  expect(await lines(`${url}/pc1`)).toContain("SSL peer certificate");
  expect(await lines(`https://localhost:${port}/pc1`, trust)).toContain("SSL peer certificate");
  expect(await lines(`http://127.0.0.1:${port}/pc1`)).toContain("curl_easy_perform() failed");
});

test("through the recipe's line the master refreshes, others read its copy, and that outlasts the server", async () => {
  const { home, save } = site({ "base.conf": desktopFiles({ served: true, url: "https://unused.test" })["base.conf"] });
  const { url, stop } = await serveConfig(home);
  const files = desktopFiles({ served: true, url, insecure: true, idleMinutes: 7 });
  const desktop = temporaryFolder({
    condor_config: `LIBEXEC = ${prefix}/libexec/condor\nLOCAL_DIR = $(CONFIG_ROOT)\nNETWORK_HOSTNAME = pc1.lab.test
LOCAL_CONFIG_DIR = $(LOCAL_DIR)/config\n`,
    "config/50-poolkeeper-desktop.conf": files["desktop.conf"],
    "poolkeeper/fetched.conf": files["until-fetched.conf"],
  });
  const env = { CONDOR_CONFIG: join(desktop, "condor_config") };
  const ask = (subsystem) =>
    capture(join(prefix, "bin/condor_config_val"), ["-subsystem", subsystem, "DESKTOP_IDLE_MINUTES"], { env });
  const minutes = async (subsystem) => Number((await ask(subsystem)).stdout);

  expect([await minutes("STARTD"), await minutes("MASTER"), await minutes("STARTD")]).toEqual([7, 60, 60]);
  save("hosts/pc1.conf", "DESKTOP_IDLE_MINUTES = 5\n");
  expect(await minutes("MASTER")).toBe(5);

  await stop();
  const copy = join(desktop, "poolkeeper/fetched.conf");
  expect(await minutes("MASTER")).toBe(5);
  expect(readFileSync(copy, "utf8")).toContain("# hosts/pc1.conf");
  rmSync(copy);
  expect((await ask("MASTER")).status).toBe(1);
  writeFileSync(copy, files["until-fetched.conf"]);
  expect(await minutes("MASTER")).toBe(7);
});

test.each([
  [[".", "--bind", "0.0.0.0"], 2, "give --cert and --key, or --insecure"],
  [[".", "--bind", "config.lab.test"], 2, "Give an IP address"],
  [[".", "--cert", "base.conf"], 2, "Give both"],
  [[".", "--cert", "base.conf", "--key", "base.conf"], 1, "in PEM form"],
  [[".", "--state", "base.conf"], 1, "Give another --state"],
  [["base.conf"], 1, "is not a folder"],
])("%j does not start", (args, status, words) => {
  const ran = poolkeeper(["serve-config", ...args], { files: { "base.conf": BASE } });
  expect(ran).toMatchObject({ status, stderr: expect.stringContaining(words) });
});
