import { expect, test } from "vitest";
import { slurmRecipe } from "../../server/src/recipes/slurm";
import { installFiles } from "../lab/product.mjs";
import { shareSlurmLab } from "./slurm-pilot-support.mjs";

// What a Slurm with nodes of its own has.
const SITE = `
  sed -i '/^ProctrackType/d' /etc/slurm/slurm.conf
  printf '%s\\n' ProctrackType=proctrack/cgroup TaskPlugin=task/cgroup,task/affinity PrologFlags=contain \\
    SlurmdSpoolDir=/var/spool/site TaskProlog=/etc/slurm/task-prolog 'NodeName=ep2 State=DOWN' >>/etc/slurm/slurm.conf
  truncate --size=-1 /etc/slurm/slurm.conf # Its last line has no end.
  echo ConstrainRAMSpace=yes >/etc/slurm/cgroup.conf
  printf '#!/bin/sh\\necho export SITE=yes\\n' >/etc/slurm/task-prolog
  chmod +x /etc/slurm/task-prolog
  (umask 077; echo ProfileInfluxDBPass=private >/etc/slurm/private.conf)`;

let lab, pilots;
shareSlurmLab({}, (...given) => ([lab, pilots] = given));

test("a guest joins an existing Slurm, beside its nodes, its plugins and another guest", async () => {
  const answers = { head: "head.lab.test", name: "second", cluster: "existing", cores: 4, memoryGiB: 4 };
  const setup = slurmRecipe.make(slurmRecipe.options.parse(answers));
  const include = setup.instructions.flatMap(({ commands }) => commands).find((line) => line.includes("Include"));
  await installFiles(lab, setup.files);
  await lab.stopSlurmctld();
  for (const host of ["head", "ep1", "ep2"]) {
    await lab.output("sh", ["-ec", `${SITE}\n${include}`], { host, user: "root" });
  }
  await lab.startSlurmctld();

  const [first, second] = await Promise.all([
    pilots.start({ on: "ep1" }),
    pilots.start({ on: "ep1", settings: { name: "second" } }),
  ]);
  const script = `srun printenv SLURMD_NODENAME SITE; test -r "\${SLURM_CONF%/*}/private.conf" || echo closed`;
  expect(await pilots.outputOf("alice", script, "-psecond")).toEqual([second.node, "yes", "closed"]);
  expect(await pilots.outputOf("bob", script, "-pguest")).toEqual([first.node, "yes", "closed"]);
});
