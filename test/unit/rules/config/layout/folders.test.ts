import { expect, test } from "vitest";
import { expectFindings } from "../check";

test.each(["a.conf.orig", "a.conf.bak2", "a.conf.20240131", "a.conf.disabled", "a.conf.dpkg-new", "a copy.conf"])(
  "%s is a leftover",
  (name) => {
    expectFindings("leftover-file", { [`config.d/${name}`]: "«A = 1»\nB = 2\n" });
  },
);

test.each(["50-backup.conf", "50-backup", "50-preemption-disabled", "10-new", "00-htcondor-9.0.config"])(
  "%s is no leftover",
  (name) => {
    expectFindings("leftover-file", { [`config.d/${name}`]: "A = 1\n" });
  },
);

test.each([
  { "config.d/a.conf": "", "config.d/b.conf.rpmsave": "«A = 1»\n" },
  { "config.d/a.conf": "", "config.d/a.conf.rpmsave": "A = 1\n", "config.d/probe.sh": "true\n" },
  {
    condor_config: "LOCAL_CONFIG_DIR = /etc/condor/config.d\n«LOCAL_CONFIG_DIR_EXCLUDE_REGEXP» = \\.config$\n",
    "config.d/a.config": "A = 1\n",
  },
])("excluded-file: %j", (example) => {
  expectFindings("excluded-file", example);
});

test.each([
  ["A = 2", "warning"],
  ["B = 2", "information"],
])("a file out of order matters if it overrides something: %s", (line, severity) => {
  const example = { "config.d/100-site": "A = 1\n", "config.d/20-base": `«${line}»\n`, "config.d/local": "C = 1\n" };
  expect(expectFindings("file-order", example)).toMatchObject([{ severity }]);
});
