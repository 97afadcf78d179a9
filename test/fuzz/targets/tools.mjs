import { toDaemons } from "../../../server/src/pools/model/daemon";
import { toJob } from "../../../server/src/pools/model/job";
import { toMachines } from "../../../server/src/pools/model/machine";
import { toPastJob } from "../../../server/src/pools/model/past-job";
import { toQueue } from "../../../server/src/pools/model/queue";
import { readAds } from "../../../server/src/classad/ad-reader";
import { adsToJson } from "../../../server/src/classad/json";
import { decodeUtf8 } from "../../../server/src/text/bytes";
import { classify } from "../../../server/src/tools/classify";
import { actOnJobs } from "../../../server/src/tools/condor-act-on-jobs";
import { allKnobsOf, knobsOf } from "../../../server/src/tools/condor-config-val";
import { scheddHistory } from "../../../server/src/tools/condor-history";
import { toolHost } from "../../../server/src/tools/condor-own-host";
import { pingAt } from "../../../server/src/tools/condor-ping";
import { scheddJobs } from "../../../server/src/tools/condor-q";
import { collectorAds } from "../../../server/src/tools/condor-status";
import { slurmLicences } from "../../../server/src/tools/slurm/licences";
import { slurmNodes } from "../../../server/src/tools/slurm/nodes";
import { endedSlurmJobs, slurmJobs } from "../../../server/src/tools/slurm/squeue";
import { ToolError } from "../../../server/src/tools/tool-error";
import { projectFile, recordedAds } from "./samples.mjs";

const daemon = { address: "<127.0.0.1:9618>", label: "the startd" };
const batch = { schedd: "ap.test", targets: new Map([["1.0", "ap.test#1.0"]]) };
const KNOBS =
  "PID = 54\n # at: <Detected>\n # raw: PID = 54\n\nA @=end\n   $x\n@end\n # at: /c, line 7\n # raw: \n #   A = $(X)\n\n";
const COMPLAINTS = [
  "Error: communication error\nCEDAR:6001:Failed to connect to <127.0.0.1:9618>\n",
  "Not defined: A\nCan't receive reply from startd on n\n",
  'SECMAN:2010:Received "DENIED" from server for user bob@a.test using method IDTOKENS.\n',
  "slurm_load_node error: Unable to contact slurm controller (connect failure)\n",
];

const fromSlurm = (name) => ["22.05", "24.11"].map((r) => projectFile(`test/unit/tools/slurm/recorded/${name(r)}`));
const NODES = fromSlurm((release) => `nodes-${release}.txt`);
const JOBS = fromSlurm((release) => `jobs-${release}.jsonl`).flatMap((lines) => lines.trim().split("\n"));

function queueListing(dice) {
  const job = { ...JSON.parse(dice.pick(JOBS)), nodes: dice.pick(["", "ep[08-10,3],b", "r[1-2]n[1-2]"]) };
  return JSON.stringify({ errors: [], jobs: [job] }, null, 1);
}

function dump(name) {
  const ads = recordedAds(name);
  return (dice) => (dice.oneIn(4) ? adsToJson(readAds(ads(dice))) : ads(dice));
}

/** Each call, what it prints, and what the views make of its answer. No program is run. */
const READERS = {
  slots: [collectorAds(undefined, "slots", {}), dump("slots"), toMachines],
  daemons: [collectorAds(undefined, "any", {}), dump("daemons"), toDaemons],
  jobs: [scheddJobs(undefined, "ap.test", {}), dump("jobs"), (ads) => toQueue(ads.map(toJob))],
  history: [scheddHistory(undefined, "ap.test", {}, 10), dump("jobs"), (ads) => ads.map(toPastJob)],
  knobs: [knobsOf(daemon, ["A"]), () => KNOBS],
  "all-knobs": [allKnobsOf(daemon), () => KNOBS],
  host: [toolHost(), () => "ap.test\n23.9.6\n"],
  ping: [pingAt(daemon.address, "READ"), () => "Remote Mapping:   bob@a.test\nAuthorized:   TRUE\n"],
  hold: [
    actOnJobs("condor_hold", [], ["1.0"], batch),
    () => "ActionResult = 1\nIsQueueSuperUser = true\njob_1_0 = 5\n",
  ],
  "slurm-jobs": [slurmJobs("guest"), queueListing],
  "slurm-ended": [endedSlurmJobs("guest"), queueListing],
  "slurm-nodes": [slurmNodes(), (dice) => dice.pick(NODES)],
  "slurm-licences": [slurmLicences(), () => "LicenseName=solver\n    Total=3 Used=1 Free=2 Reserved=0 Remote=no\n"],
};

export const tools = {
  sample(dice) {
    const name = dice.pick(Object.keys(READERS));
    return { [name]: READERS[name][1](dice), ...(dice.oneIn(6) && { stderr: dice.pick(COMPLAINTS) }) };
  },
  read({ stderr, ...printed }) {
    const [[name, stdout]] = Object.entries(printed);
    const [call, , digest] = READERS[name];
    try {
      if (stderr) {
        const exit = { status: 1, stdout, stderr: decodeUtf8(stderr) };
        if (call.parseFailure?.(exit) === undefined) throw classify(call, exit);
      } else {
        const answer = call.parse(stdout);
        digest?.(answer);
      }
      return "read";
    } catch (error) {
      if (error instanceof ToolError) return "refused";
      throw error;
    }
  },
};
