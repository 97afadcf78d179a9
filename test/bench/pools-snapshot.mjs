import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { median } from "./measure.mjs";
import { writeSnapshot } from "./pools-ads.mjs";
import { Editor, PAGE, timed } from "./pools-editor.mjs";

const LARGE = { slots: 100_000, jobs: 200_000, schedds: 2 };
/** The least that still fills a page of machines and one of jobs. */
const SMALL = { slots: 1000, jobs: 2000, schedds: 2 };
const LEAVES = { slots: "slot", queues: "job" };
const ARRANGEMENTS = [
  ["slots", { filter: "user7" }],
  ["slots", { groupBy: "Rack" }],
  ["slots", { filter: "Disk > 1000 && Start", groupBy: "State" }],
  ["queues", { filter: "run-1" }],
  ["queues", { filter: "ImageSize > 1000" }],
];
const MOST_MB = 600;
const SAMPLES = 101;
const BETWEEN_KEYS_MS = 20;

export async function* benchSnapshot({ scratch }) {
  const editors = [];
  const open = async (name, size) => {
    writeSnapshot(join(scratch, name), size);
    const editor = await Editor.open(scratch, { name, snapshot: join(scratch, name) });
    editors.push(editor);
    await editor.refresh();
    const surveys = {};
    for (const [view, kind] of Object.entries(LEAVES)) surveys[view] = await editor.survey(view, kind);
    assert.deepEqual([surveys.slots.count, surveys.queues.count], [size.slots, size.jobs]);
    return { editor, surveys };
  };
  try {
    const [large, small] = [await open("large", LARGE), await open("small", SMALL)];
    for (const view of Object.keys(LEAVES)) yield await pages(view, large, small);
    yield await openAds(large, small);
    await arrange(large.editor);
    yield await completion(large.editor, scratch);
    const what = `the server's peak memory with ${LARGE.slots} slots and ${LARGE.jobs} jobs, against its budget`;
    yield { what, ours: large.editor.peakMemory(), peer: MOST_MB, unit: "MB", atMost: 1 };
  } finally {
    for (const editor of editors) await editor.close();
  }
}

/** The last page of the view's longest list, and the one row of each level that leads to it. */
async function pages(view, ...pools) {
  const times = pools.map(() => []);
  for (let sample = 0; sample < SAMPLES; sample++) {
    for (const [index, { editor, surveys }] of pools.entries()) {
      const { path, siblings } = surveys[view].widest;
      const descend = async () => {
        for (const parent of [undefined, ...path.slice(0, -1)]) await editor.page(view, parent, 0, 1);
        assert.equal((await editor.page(view, path.at(-1), siblings - PAGE)).rows.length, PAGE);
      };
      times[index].push(await timed(descend));
    }
  }
  const [ours, peer] = times.map(median);
  return { what: `a page of the ${view} view, against a pool a hundredth the size`, ours, peer, unit: "ms", atMost: 2 };
}

async function openAds(...pools) {
  const times = pools.map(() => []);
  for (let sample = 0; sample < SAMPLES; sample++) {
    for (const [index, { editor, surveys }] of pools.entries()) {
      const openBoth = async () => {
        for (const { lastAd: uri } of Object.values(surveys)) {
          assert.match(await editor.ask("poolDocument", { uri }), /^Requirements = /m);
        }
      };
      times[index].push(await timed(openBoth));
    }
  }
  const [ours, peer] = times.map(median);
  return { what: "opening a slot's ad and a job's, against the same", ours, peer, unit: "ms" };
}

/** These count towards the peak of memory. */
async function arrange(editor) {
  for (const [view, arrangement] of ARRANGEMENTS) {
    editor.arrangement = arrangement;
    let found = false;
    for await (const { row } of editor.walk(view)) if ((found = row.kind === LEAVES[view])) break;
    assert.ok(found, `${JSON.stringify(arrangement)} leaves nothing`);
  }
  editor.arrangement = {};
  await editor.refresh();
}

async function completion(editor, scratch) {
  const uri = pathToFileURL(join(scratch, "typed.conf")).href;
  const textDocument = { uri, languageId: "condor-config", version: 1, text: "NEGOTIATOR_\n" };
  await editor.connection.sendNotification("textDocument/didOpen", { textDocument });
  const complete = async () => {
    const params = { textDocument: { uri }, position: { line: 0, character: 11 } };
    const answer = await editor.connection.sendRequest("textDocument/completion", params);
    assert.ok((answer.items ?? answer).length > 0);
  };
  const typeWhile = async (goesOn) => {
    const times = [];
    while (goesOn(times)) times.push(await delay(BETWEEN_KEYS_MS).then(() => timed(complete)));
    return median(times);
  };
  const atRest = () => typeWhile((times) => times.length < SAMPLES);
  // The first round only warms the server up.
  const peer = await atRest().then(atRest);
  let refreshing = true;
  const refresh = editor.refresh().finally(() => (refreshing = false));
  const [ours] = await Promise.all([typeWhile(() => refreshing), refresh]);
  return { what: "completion during a refresh of that snapshot, against at rest", ours, peer, unit: "ms", atMost: 3 };
}
