import { expect, test } from "vitest";
import { looksLikeConfig } from "../../../server/src/config/recognise";

test.each([
  ["/git/condor_config.local", "", true],
  ["/etc/condor-ce/config.d/anything", "", true],
  ["/git/50-site.conf", "CONDOR_HOST = cm\nOUR_OWN = 1\n", true],
  ["/git/worker", "use ROLE : Execute\n", true],
  ["/etc/condor/config.d/README", "", false],
  ["/git/condor_config.erb", "", false],
  ["/etc/ssh/config.d/50-site.conf", "Host *\n  User me\n", false],
  ["/etc/sysctl.d/50-site.conf", "kernel.panic = 5\n", false],
  ["/git/slurm.conf", "ClusterName=a\nSlurmctldHost=b\n", false],
  ["/git/app.conf", "LOG = /var/log/app\nMAIL = root\n", false],
  ["/git/setup", "#!/bin/sh\nCONDOR_HOST=cm\n", false],
])("%s holding %j: %s", (path, text, ours) => {
  expect(looksLikeConfig(path, () => text)).toBe(ours);
});
