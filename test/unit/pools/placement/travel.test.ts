import { expect, test } from "vitest";
import { macrosFor, onArrival, requireFitToTravel } from "../../../../server/src/pools/placement/arrival";
import { packingList } from "../../../../server/src/pools/placement/luggage";
import { waysTo } from "../../../../server/src/pools/placement/route";
import { signal, snapshot, workOf } from "./support";

const entry = { schedd: "ap", identity: "alice@home", spooled: false, access: {} };
const condorC = { kind: "condor-c", entry, identity: "guest@far", remote: { schedd: "far", collector: "cm:9618" } };
const adOf = async (text) => (await workOf(`${text}\nqueue`)).batches()[0].ad;
const listOf = async (text, files) => packingList((await workOf(text, files)).file);

test("a job arrives by Condor-C as the guest, without its file system, and by flocking as itself", async () => {
  const job = await adOf("");
  const seen = (ad) => ["Owner", "User", "FileSystemDomain", "ShouldTransferFiles"].map((name) => ad.string(name));
  expect(seen(onArrival(job, condorC))).toEqual(["guest", "guest@far", undefined, "YES"]);
  const flock = { kind: "flock", entry, identity: entry.identity };
  expect(seen(onArrival(job, flock))).toEqual(["alice", "alice@home", "example.org", "IF_NEEDED"]);
  expect(macrosFor(flock, job)).toEqual({});
});

test("Condor-C keeps the job's universe, and takes no macro from a schedd's name", async () => {
  const job = await adOf("universe = java\narguments = Main");
  expect(macrosFor(condorC, job)).toMatchObject({
    "MY.GridResource": '"condor far cm:9618"',
    "MY.remote_JobUniverse": "10",
  });
  expect(() => macrosFor({ ...condorC, remote: { schedd: "$(x)", collector: "cm" } }, job)).toThrow("cannot name");
});

test.for([
  [{ verdict: "unauthenticated" }, "You have no token for the schedd ap. The job would stay idle for ever."],
  [{ verdict: "denied", identity: "reader@far" }, "reader@far may not submit to ap."],
])("Condor-C is closed to %j", async ([answer, cause]) => {
  const to = { ...snapshot("far", {}), settings: { collector: "cm" } };
  const origin = { ...entry, access: { runner: { run: async () => answer } } };
  const ways = waysTo(to, [{ kind: "condor-c", from: { name: "home" }, to }], async () => origin, signal);
  await expect(ways[1].open()).rejects.toThrow(cause);
});

const spooling = { kind: "schedd", entry: { ...entry, spooled: true } };

test.for([
  ["max_materialize = 1\nqueue 2", condorC, "With max_materialize, the schedd makes the jobs itself"],
  ["max_idle = 1\nqueue 2", condorC, "With max_idle"],
  ["queue\nuniverse = java\narguments = Main\nqueue", condorC, "several universes"],
  ["should_transfer_files = $(x)\nqueue x in YES, NO", condorC, "should_transfer_files = NO"],
  ["queue\nexecutable = /bin/true\nqueue", spooling, "several executables cannot be spooled"],
])("%j would not arrive as it is, and is refused", async ([text, route, cause]) => {
  const work = await workOf(text);
  expect(() => requireFitToTravel(work, route)).toThrow(cause);
  expect(() => requireFitToTravel(work, { kind: "schedd", entry })).not.toThrow();
});

test("over ssh go every job's inputs, and the files that condor_submit reads", async () => {
  const text = `include : more\ninitialdir = $(dir)\ninput = in\ntransfer_input_files = ../data/, https://example.org/x\noutput = out/$(Cluster).txt\nqueue dir from dirs`;
  const files = {
    more: "",
    dirs: "a\nb\n",
    "a/in": "",
    "b/in": "",
    "data/x": "",
    "a/out/.keep": "",
    "b/out/.keep": "",
  };
  const list = await listOf(text, files);
  expect(list.files.toSorted()).toEqual(["a/in", "b/in", "data", "dirs", "more", "run.sh"]);
  expect(list.folders).toEqual(["a", "a/out", "b", "b/out"]);
});

test.for([
  ["transfer_input_files = /etc/passwd", "/etc/passwd is not a path within the job's folder"],
  ["output = ../out", "is not a path within the job's folder"],
  ["input = $ENV(DATA)", "is known only on submission"],
  ["transfer_input_files = absent", "absent"],
])("over ssh, %s is refused", async ([line, cause]) => {
  await expect(listOf(`${line}\nqueue`)).rejects.toThrow(cause);
});
